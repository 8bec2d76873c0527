const PRICE = 12;
const STOCK = 20;

// Next.js bundles this file once for each route, so the state cannot live in the module.
const sandboxes = (globalThis.shopSandboxes ??= new Map());

/** The fault that this query string names, or the default one. */
export const faultIn = (search) => new URLSearchParams(search).get('fault') ?? process.env.SHOP_FAULT ?? '';

const sessionIn = (headers) => /(?:^|; )session=([^;]+)/.exec(headers.get('cookie') ?? '')?.[1];

/** The `set-cookie` value for a page load that has no session yet. */
export const newSessionCookie = (headers) =>
  sessionIn(headers) ? undefined : `session=${crypto.randomUUID()}; Path=/; HttpOnly; SameSite=Lax`;

/** The shop as a request with these headers sees it. A refusal is `{ error }`. */
export function shopFor(headers) {
  const sandbox = headers.get('x-sandbox') ?? '';
  if (!sandboxes.has(sandbox)) sandboxes.set(sandbox, { orders: [], intents: new Map() });
  const { orders, intents } = sandboxes.get(sandbox);
  const session = sessionIn(headers);
  const fault = faultIn(headers.get('referer')?.split('?')[1]);
  const addOrder = (item, quantity) => ({ orderId: orders.push({ item, quantity: Number(quantity) }) });

  return {
    fault,
    orders,
    checkStock(item) {
      const sold = orders.reduce((sum, order) => sum + (order.item === item ? order.quantity : 0), 0);
      return { item, left: STOCK - sold };
    },
    quote({ quantity }) {
      const intent = crypto.randomUUID();
      intents.set(intent, session);
      return { price: PRICE * quantity, intent };
    },
    placeOrder({ item, quantity, intent }) {
      if (fault.startsWith('refuse-')) return { error: 'Card declined' };
      if (!session) return { error: 'No session' };
      if (fault !== 'no-intent-check' && intents.get(intent) !== session) return { error: 'Unknown intent' };
      intents.delete(intent);
      return addOrder(item, quantity);
    },
    quickBuy: ({ item }) => addOrder(item, 1),
  };
}
