import { isObject, valueAt } from '../../../base/json.js';
import { redirectTo, toPlain, type Decoder } from './decoder.js';

/** A route has one action. By convention, one of these fields says what it is asked to do. */
const NAME_FIELDS = ['intent', '_action', '_intent', 'action'];

/** The actions of React Router in framework mode, which are sent to the route's path with `.data` added. */
export const reactRouter: Decoder = {
  protocol: 'react-router',
  request({ method, url, body }) {
    if (method === 'WS' || !url.pathname.endsWith('.data')) return undefined;
    const route = new URL(url);
    route.pathname = url.pathname.replace(/(?:(?<=\/)_(?:root)?)?\.data$/, '');
    // A value that isn't a short word is a token, such as a confirmation's intent.
    const name = NAME_FIELDS.map((field) => valueAt(body, field)).find(
      (value): value is string => typeof value === 'string' && /^[a-z][a-z_./: -]{0,39}\d{0,2}$/i.test(value),
    );
    return [{ name, input: body, url: route.href, hasOwnAddress: name === undefined || undefined }];
  },
  async reply({ status, headers, bytes }) {
    if (!/^text\/x-(?:script|turbo)/.test(headers['content-type'] ?? '')) return undefined;
    const { decode } = await import('turbo-stream');
    // React Router has types of its own for errors. Their parts are enough.
    const plugins = [(_type: string, ...parts: unknown[]) => ({ value: parts })];
    const [firstLine = ''] = bytes.toString().split('\n', 1);
    // Later lines only settle promises inside the value, and one that is rejected would go unhandled.
    const withoutPromises = firstLine.replace(/(?<=[[,])\["P",\d+\](?=[,\]])/g, '"[a promise]"');
    const { value, done } = await decode(new Blob([`${withoutPromises}\n`]).stream(), { plugins });
    await done;
    const reply = toPlain(value);
    if (!isObject(reply)) throw new Error('The reply is no object.');
    if ('redirect' in reply) return [redirectTo(reply['redirect'])];
    return [
      'error' in reply
        ? { status: status < 400 ? 500 : status, body: reply }
        : { status, body: reply['data'] },
    ];
  },
  emptyReply: () => ({ type: 'text/x-script', text: '[{"_1":2},"data",{}]\n' }),
};
