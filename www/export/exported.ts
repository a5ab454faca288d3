import { type Export, engine } from '../state/engine.ts';
import { givenNames } from '../state/names.ts';

/** A file about the result on show, with the names that the user gave its communities. */
export const exported = (kind: Export) => engine.export(kind, givenNames.value);
