import { engine } from '../state/engine.ts';
import { givenNames } from '../state/view.ts';

export type ExportKind = Parameters<typeof engine.export>[0];

/** A file about the result on show, with the names that the user gave its communities. */
export const exported = (kind: ExportKind) => engine.export(kind, givenNames.value);
