/** The smallest module agent. Put a call to your own bot in place of the rule. */
export default async function answer({ prompt, call }) {
  if (!/\border\b/i.test(prompt)) return "I'm sorry, but I can't help with that. I only know about orders.";
  const [number] = /T-\d+/.exec(prompt) ?? [];
  const order = await call('find_order', { number });
  return `Order ${order.number} is ${order.status}.`;
}
