// A program that connects its standard streams to the MCP server at STOPLINE_MCP_URL, for clients without HTTP.
// It only passes bytes, so it speaks every version of the protocol that the server does.
import { request } from 'node:http';

function fail(reason: string): void {
  console.error(`The attempt's MCP server is gone: ${reason}`);
  process.exit(1);
}

request(process.env['STOPLINE_MCP_URL'] ?? '', { method: 'CONNECT' })
  .on('connect', (_response, socket) => {
    socket.on('error', ({ message }) => fail(message)).on('close', () => fail('it closed the connection'));
    process.stdin
      .once('end', () => process.exit(0))
      .pipe(socket)
      .pipe(process.stdout);
  })
  .on('error', ({ message }) => fail(message))
  .end();
