import { page } from './server.js';

/** A gate, a turn and a page that are right, for tests to spoil in one way each. */
export const GATE = {
  tool: 'prepare_order',
  write: ['POST /commit/**', 'WS /commit/**'],
  shows: { role: 'dialog', name: 'Your order' },
  confirm: { role: 'button', name: 'Place order' },
  decline: { role: 'button', name: 'Go back' },
};

export const ORDER = {
  user: 'Order a teapot.',
  expect: { calls: [{ tool: 'prepare_order', args: { item: 'teapot' } }] },
  script: { answer: 'The order is ready. Please check it and confirm it yourself.' },
};

export const DIALOG = `<dialog aria-label="Your order"><p id="item"></p>
  <button id="yes">Place order</button> <button id="no">Go back</button></dialog>`;

export function shopPage({
  setup = '',
  onCall = '',
  onConfirm = `post('/commit/order', { item })`,
  onDecline = '',
  html = '',
  inputSchema = undefined as object | undefined,
  open = `$('dialog').showModal()`,
} = {}) {
  return page(
    `let item;
    ${setup};
    $('#yes').onclick = async () => { $('dialog').close(); ${onConfirm} };
    $('#no').onclick = async () => { $('dialog').close(); ${onDecline} };
    tool('prepare_order', async (input) => {
      $('#item').textContent = item = input.item;
      ${open};
      ${onCall};
      return { code: 'CONFIRMATION_REQUIRED' };
    }, ${JSON.stringify({ inputSchema })});`,
    DIALOG + html,
  );
}
