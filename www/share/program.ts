// The page's own code, held from the start so that saving a page asks nothing of the network.
import wasmUrl from '../../pkg/biscm_bg.wasm?url';
import { isSavedPage, type Program, savedProgram } from './saved-page.ts';

// The browser has just loaded most of these files, and their names change with their contents.
let cache: RequestCache = import.meta.env.DEV ? 'default' : 'force-cache';
let loading: Promise<Program> | undefined;

const NOTICES = ['licences.md', 'licences-wasm.txt'];

async function download(url: string): Promise<Response> {
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`the site answered ${response.status}`);
  return response;
}

async function siteProgram(): Promise<Program> {
  const text = async (url?: string) => (url ? (await download(url)).text() : '');
  const [script, style, wasm, ...notices] = await Promise.all([
    text(import.meta.url),
    text(document.querySelector<HTMLLinkElement>('link[rel=stylesheet]')?.href),
    download(wasmUrl).then((response) => response.arrayBuffer()),
    ...(import.meta.env.PROD ? NOTICES : []).map(text),
  ]);
  if (!WebAssembly.validate(wasm)) throw new Error('the site sent a damaged file');
  return { script, style, wasm, notices: notices.join('\n\n') };
}

/** The program. After a failure, the next call asks the site again. */
export function program(): Promise<Program> {
  loading ??= (isSavedPage() ? savedProgram() : siteProgram()).catch((error) => {
    loading = undefined;
    cache = 'reload';
    throw error;
  });
  return loading;
}
