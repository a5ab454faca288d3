// The whole of a worker. The first leads, and the others help.
import { type Endpoint, expose, proxy } from 'comlink';
import { initSync } from '../pkg/biscm.js';
import { helper } from './helper.ts';
import { lead, type Readers } from './lead.ts';
import type { Listener } from './scheduler.ts';

const roles = {
  help: (module: WebAssembly.Module, port: MessagePort) => expose(helper(initSync({ module }).memory), port),
  lead: (module: WebAssembly.Module, ports: MessagePort[], listener: Listener, readers: Readers) =>
    proxy(lead(initSync({ module }).memory, ports, listener, readers)),
};
export type Roles = typeof roles;

/** Makes this worker take the role that comes through `port`. */
export const serve = (port: Endpoint): void => expose(roles, port);
