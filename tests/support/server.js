import { createServer } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { ROOT } from '../../scripts/lib/run.js';

/**
 * Serves dist/ under /lib/ on the loopback interface. `files` maps further paths to a body or `{ body, headers }`,
 * and `headers` are added to every response. Each of `faults` may answer a request first, by returning true.
 */
export async function serve({ folder = join(ROOT, 'dist'), prefix = '/lib', headers = {} } = {}) {
  const files = new Map();
  const faults = new Set();
  const fromFolder = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    const path = decodeURIComponent(request.url.split('?')[0]);
    if ([...faults].some((fault) => fault(path, response, request))) return;
    const file = files.get(path);
    if (file !== undefined) {
      response.writeHead(200, {
        ...(path.endsWith('.html') && { 'content-type': 'text/html; charset=utf-8' }),
        ...file.headers,
      });
      response.end(file.body ?? file);
    } else if (path.startsWith(`${prefix}/`)) {
      request.url = request.url.slice(prefix.length);
      fromFolder(request, response);
    } else {
      response.writeHead(path === '/favicon.ico' ? 204 : 404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { origin: `http://127.0.0.1:${server.address().port}`, files, faults, close };
}
