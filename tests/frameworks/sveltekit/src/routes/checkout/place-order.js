import { error, redirect } from '@sveltejs/kit';

/** Places the order. `refuse(message)` is the usual refusal of a form action or of a command. */
export function placeOrderIn(shop, order, refuse) {
  const reply = shop.placeOrder(order);
  if (shop.fault === 'refuse-value') return reply;
  if (shop.fault === 'refuse-throw') error(402, reply.error);
  if (shop.fault === 'refuse-login') redirect(303, '/login');
  if (reply.error) return refuse(reply.error);
  if (shop.fault === 'redirect-thanks') redirect(303, '/thanks');
  return reply;
}
