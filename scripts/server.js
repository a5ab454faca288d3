// A static file server on loopback, for `npm start`, `npx biscm` and the tests.
import { once } from 'node:events';
import { createServer } from 'node:http';
import sirv from 'sirv';

/** A request handler for the files in `folder`, read afresh each time. */
export const files = (folder) => sirv(folder, { dev: true, etag: true });

/** Starts `handler` on `port` (0 takes any free one), and returns its address and a way to stop it. */
export async function listen(handler, port = 0) {
  const server = createServer(handler).listen(port, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
