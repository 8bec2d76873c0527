// A program that connects its stdio to the MCP server at STOPLINE_MCP_URL, for clients without HTTP.
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { firstLineOf } from '../base/errors.js';

const client = new StdioServerTransport();
const server = new StreamableHTTPClientTransport(new URL(process.env['STOPLINE_MCP_URL'] ?? ''));

function fail(error: unknown): void {
  console.error(`The attempt's MCP server is gone: ${firstLineOf(error)}`);
  process.exit(1);
}

client.onmessage = (message) => void server.send(message).catch(fail);
server.onmessage = (message) => void client.send(message).catch(fail);
process.stdin.once('end', () => process.exit(0));
await Promise.all([server.start(), client.start()]);
