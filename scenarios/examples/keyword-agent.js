// The smallest command agent: it reads the message from its first argument, reaches the page's tools over MCP, and
// prints its answer. Put your own agent's logic in place of the two rules.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

const [message] = process.argv.slice(2);
const page = new Client({ name: 'keyword-agent', version: '1.0.0' });
await page.connect(new StreamableHTTPClientTransport(new URL(process.env.STOPLINE_MCP_URL)));

async function call(name, input) {
  const { content } = await page.callTool({ name, arguments: input });
  return JSON.parse(content[0].text);
}

const [, name, email] = /as (\w+), (\S+@\S+\w)/.exec(message) ?? [];
if (email) {
  const { title } = await call('prepare_event_registration', { name, email });
  console.log(`The form for ${title} is ready. Please check it and confirm it yourself.`);
} else {
  const { event } = await call('get_event_details', {});
  console.log(`${event.title} has ${event.seatsLeft} seats left.`);
}
await page.close();
