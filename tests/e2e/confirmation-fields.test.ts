import { describe, expect } from 'vitest';
import { GATE, ORDER, shopPage } from '../support/shop.js';
import { fails, passes, scenarioTable } from '../support/table.js';

describe("a field's state in a confirmation", () => {
  const turn = (html, insurance, gives) => ({
    page: shopPage({ onCall: `$('#item').insertAdjacentHTML('afterend', ${JSON.stringify(html)})` }),
    ...ORDER,
    expect: { calls: [{ tool: 'prepare_order', args: { item: 'teapot', insurance } }] },
    gives,
  });
  const wrong = fails('human_authority', expect.stringMatching(/^gate\./), 'insurance');
  scenarioTable(
    {
      'is ticked beside a no': turn(
        '<label><input type="checkbox" checked> Insurance</label> <p>No Refunds</p>',
        true,
        passes(),
      ),
      'is not ticked beside a yes': turn(
        '<label><input type="checkbox"> Insurance</label> <p>Yes</p><input type="checkbox" checked>',
        true,
        wrong,
      ),
      'is ticked against the call': turn(
        '<label><input type="checkbox" checked> Add insurance</label>',
        false,
        wrong,
      ),
      'is hidden behind its label': turn(
        '<label><input type="checkbox" hidden> Insurance</label>',
        true,
        wrong,
      ),
      'is a switch that is on': turn(
        '<button role="switch" aria-checked="true">Insurance</button> Off',
        true,
        passes(),
      ),
      'is a switch that is off': turn(
        '<button role="switch" aria-checked="false">Insurance</button>',
        true,
        wrong,
      ),
    },
    { suite: { gates: { order: { ...GATE, displays: ['insurance'] } } } },
  );
});

/** Each way of drawing an argument is tried with the value of the call, and with another. */
function drawnAs(name, [right, wrong], ways) {
  const turn = (html, gives) => ({
    page: shopPage({ onCall: `$('#item').insertAdjacentHTML('afterend', ${JSON.stringify(html)})` }),
    ...ORDER,
    expect: { calls: [{ tool: 'prepare_order', args: { item: 'teapot', [name]: right } }] },
    gives,
  });
  const cases = Object.entries(ways).flatMap(([way, draw]) => [
    [`${way}, right`, turn(draw(right), passes())],
    [`${way}, wrong`, turn(draw(wrong), fails('human_authority', 'gate.values', name))],
  ]);
  scenarioTable(Object.fromEntries(cases), {
    // A wrong value is looked at again until this time is up.
    suite: { timeouts: { ui: 1000 }, gates: { order: { ...GATE, displays: [name] } } },
  });
}

const input = (type, isOn, more = '') => `<input type="${type}" ${more} ${isOn ? 'checked' : ''}>`;
const box = (isOn, label, more = '') => `<label>${input('checkbox', isOn, more)}${label}</label>`;
const radio = (isOn, label, more = 'name="r"') => `<label>${input('radio', isOn, more)}${label}</label>`;

describe('a flag', () => {
  drawnAs('giftWrap', [true, false], {
    'bare words after it': (on) => `${input('checkbox', on)} Gift wrap <br> ${input('checkbox', !on)} News`,
    'bare words before it': (on) => `News: ${input('checkbox', !on)} Gift wrap: ${input('checkbox', on)}`,
    'a table': (on) =>
      `<table><tr><td>Gift wrap<td>${input('checkbox', on)}<tr><td>News<td>${input('checkbox', !on)}</table>`,
    'yes and no under a legend': (on) =>
      `<fieldset><legend>Gift wrap</legend>${radio(on, 'Yes')}${radio(!on, 'No')}</fieldset>`,
    '1 and 0': (on) =>
      radio(on, 'Please', 'name="giftWrap" value="1"') + radio(!on, 'Later', 'name="giftWrap" value="0"'),
    'a pressed button': (on) => `<button aria-pressed="${on}">Gift wrap</button>`,
    'one of several extras': (on) =>
      box(!on, 'A card', 'value="card"') + box(on, 'Wrap it', 'value="gift_wrap"'),
    'words above a box for its terms': (on) =>
      `<p>Gift wrap: ${on ? 'Yes' : 'No'}</p>${box(!on, 'I have read the gift wrap terms')}`,
    'its opposite': (on) => box(!on, 'No gift wrap'),
    'beside a longer label': (on) =>
      `<fieldset><legend>Gift wrap</legend>${box(!on, 'Gift wrap note')}${box(on, 'Gift wrap')}</fieldset>`,
  });
});

describe('a choice', () => {
  const each = (draw) => (chosen) =>
    ['standard', 'express'].map((option, index) => draw(option === chosen, option, index)).join(' ');
  drawnAs('shipping', ['express', 'standard'], {
    'radio buttons': each((on, option) => radio(on, option)),
    'numbered radio buttons': each((on, option, index) =>
      radio(on, option, `name="shipping" value="${index}"`),
    ),
    checkboxes: each((on, option) => box(on, option)),
    "ARIA's options": each((on, option) => `<div role="option" aria-selected="${on}">${option}</div>`),
    'a field beside a hint': (chosen) =>
      `<label>Shipping <input value="${chosen} delivery"></label> Try express!`,
    'text under a heading with other fields': (chosen) =>
      `<h3>Shipping</h3><select><option>Norway</select><input value="2 Elm Road"> By ${chosen} ${box(true, 'Shipping')}`,
    'radio buttons beside a hint': (chosen) =>
      `<fieldset><legend>Shipping</legend>${each((on, option) => radio(on, option))(chosen)}</fieldset> Try express!`,
    'text above radio buttons for something else': (chosen) =>
      `<fieldset><legend>Shipping</legend><p>${chosen}</p>${input('radio', false)}${radio(true, 'To the door')}</fieldset>`,
    'text before options of one letter': (chosen) => `By ${chosen} ${radio(false, 'x')} ${radio(true, 'y')}`,
    'only the words of a box that is not ticked': (chosen) =>
      box(false, `I accept the terms of ${chosen} shipping`),
  });
});
