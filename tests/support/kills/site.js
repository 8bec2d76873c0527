// A shop with one page, as a process that can be killed.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { setTimeout } from 'node:timers/promises';

createServer(async (request, response) => {
  if (request.url === '/')
    return response.setHeader('content-type', 'text/html').end(readFileSync('page.html'));
  // A reply in two parts, so that a kill can fall between them.
  response.write('{');
  await setTimeout(30);
  return response.end('}');
}).listen(process.env.PORT, '127.0.0.1');
