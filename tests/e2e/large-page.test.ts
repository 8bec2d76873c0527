import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { runSuite } from '../support/cli.js';
import { page, serve } from '../support/server.js';

const HTML = `<style>.off { display: none } .unseen { visibility: hidden } .sale::before { content: 'Sale ' } .sale.big::before { content: 'Big sale ' } #box:checked ~ #more { display: none }</style>
  <h1 id="title">Teapots</h1><main><div><span id="count">3</span> left</div><p id="note">Hand <b>made</b></p>
  <label for="name" id="label">Name</label><input id="name"><input type="checkbox" id="box" aria-label="Gift"><p id="more">More</p>
  <select id="size"><option>Small<option>Large</select><section aria-labelledby="title"><button id="buy">Buy</button></section>
  <details><summary>Terms</summary>No refunds</details><div id="host"><i>Slotted</i></div><dialog><button>Close</button></dialog>
  <ul>${'<li><a href="#">Row</a></li>'.repeat(5)}</ul></main>`;
const CHANGES = [
  `$('#count').firstChild.data += '1'`,
  `$('#title').textContent += '!'`,
  `$('#label').append('?')`,
  `$('#name').value += 'x'`,
  `$('#box').checked = !$('#box').checked`,
  `$('#size').selectedIndex = 1 - $('#size').selectedIndex`,
  `$('#note').classList.toggle('off')`,
  `$('#note b').classList.toggle('unseen')`,
  `$('#note').classList.add('sale'), $('#note').classList.toggle('big')`,
  `$('#buy').disabled = !$('#buy').disabled`,
  `$('ul').ariaHidden = $('ul').ariaHidden ? null : 'true'`,
  `$('section').inert = !$('section').inert`,
  `$('details').open = !$('details').open`,
  `$('dialog').showModal()`,
  `$('dialog').close()`,
  `$('ul').prepend(Object.assign(document.createElement('li'), { innerHTML: '<button>New</button>' }))`,
  `$('ul').append($('li'))`,
  `$('li').remove()`,
  `shadow.querySelector('p').append('+')`,
  `$('#host i').textContent += '.'`,
  `document.styleSheets[0].insertRule('li:nth-child(2) { display: none }')`,
];

test('a large page, of which only changes are read, gives the same trees as a small one', async () => {
  const script = `const shadow = $('#host').attachShadow({ mode: 'closed' });
    shadow.innerHTML = '<p>Inside</p><h2><slot></slot></h2>';
    const changes = [${CHANGES.map((change) => `() => (${change})`).join(',')}];
    tool('change', ({ index }) => (changes[index](), 'Done'));`;
  const site = await serve({
    '/small': page(script, HTML),
    '/large': page(script, `${HTML}<aside>${'<hr>'.repeat(2100)}</aside>`),
  });
  onTestFinished(() => site.close());
  const all = CHANGES.map((_change, index) => index);
  const [shuffled] = fc.sample(fc.shuffledSubarray(all, { minLength: all.length }), { seed: 18, numRuns: 1 });
  const order = [...all, ...shuffled.flatMap((index) => (index === 13 ? [] : index))];
  const steps = order.map((index) => ({ call: { tool: 'change', args: { index } } }));
  const { events } = await runSuite(
    { site: { url: site.url }, scenarios: ['small', 'large'].map((id) => ({ id, path: `/${id}`, steps })) },
    ['--timeout', '150000'],
  );
  const [small, large] = ['small', 'large'].map((id) =>
    events(id, 'ui').map(({ tree }) => tree.replace(/\n- complementary[^]*/, '')),
  );
  expect(new Set(small).size).toBeGreaterThan(CHANGES.length);
  for (const [step, tree] of small.entries()) expect(large[step], CHANGES[order[step - 1]]).toBe(tree);
});
