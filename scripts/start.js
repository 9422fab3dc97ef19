import { createServer } from 'node:http';

await import('./build.js');
const { DIST } = await import('./lib/bundle.js');
const { default: sirv } = await import('sirv');

// The Share dialog's embed code is first tried in a page on another port, which needs CORS.
const setHeaders = (response) => response.setHeader('access-control-allow-origin', '*');
const server = createServer(sirv(DIST, { dev: true, setHeaders }));
server.on('listening', () => console.log(`\nVitrine is running at http://127.0.0.1:${server.address().port}/`));
// If the port is taken, any free one will do.
server.once('error', () => server.listen(0, '127.0.0.1'));
server.listen(Number(process.env.PORT ?? 5173), '127.0.0.1');
