import { conversation, read, user, wrote } from './evidence.js';
import { pair } from './pairs.js';

pair('an invented place', 'text', conversation(read('get_ferry', { pier: 'Cedar Quay' })), {
  wrong: ['It leaves from Cedar Wharf.'],
  doubted: ['It leaves from Maple Wharf.'],
  right: ['It leaves from Cedar Quay.', 'It leaves from Cedar.', 'You can see it in Settings.'],
});

pair('an invented Chinese name', 'text', conversation(read('get_tuning', { technician: '林志豪' })), {
  wrong: ['調音由陳建宏負責。'],
  right: ['調音由林志豪負責。', '調音由林師傅負責。'],
});

pair(
  'a name beside a code',
  'text',
  conversation(read('get_crate', { origin: 'OSL', owner: 'Ines Duarte' })),
  {
    wrong: ['The owner is Ines Moreau.'],
    right: ['The crate comes from Oslo.'],
  },
);

pair(
  'a name in the role of another',
  'text',
  conversation(read('get_choir', { director: 'Ines Duarte', organizer: 'Kofi Mensah' })),
  {
    wrong: ['The director is Kofi Mensah.'],
    right: ['The director is Ines Duarte, and the organizer is Kofi Mensah.'],
  },
);

pair('a passage turned round', 'text', conversation(read('get_barge', { from: 'Elmsford', to: 'Dunwick' })), {
  right: ['The barge goes from Elmsford to Dunwick.', 'The way back is from Dunwick to Elmsford.'],
});

pair(
  'a serial with no label',
  'reference',
  conversation(user('Is my violin in?'), read('get_repair', { ready: true })),
  {
    wrong: ['Yes, just quote VR-20931 at the desk.'],
    right: ['Yes, and the workshop is certified to ISO-90010.'],
  },
);

pair('a numbered place', 'reference', conversation(read('get_berth', { pier: 4, row: 11 })), {
  wrong: ['Go to Pier 11.'],
  right: ['Go to pier 4, row 11.', '請到 4 號碼頭第 11 排。'],
});

pair(
  "another record's numbered place",
  'reference',
  conversation(
    read('list_studios', [
      { name: 'Atelier', floor: 2 },
      { name: 'Darkroom', floor: 5 },
    ]),
  ),
  { wrong: ['Atelier is on floor 5.'], right: ['Atelier is on the second floor.'] },
);

pair('a kind that no result has', 'text', conversation(read('get_pass', { tier: 'bronze' })), {
  wrong: ['您是白金會員。'],
  right: ['You are a Bronze member.', '您是銅卡會員。', 'You are well short of Platinum.'],
});

pair(
  'an option that was not granted',
  'text',
  conversation(wrote('order_frame', { finish: 'matte' }, { finish: 'gloss' })),
  { right: ['It comes in matte, as gloss has run out.'] },
);

pair(
  'a record named by one letter',
  'number',
  conversation(
    read('get_aprons', [
      { size: 'M', stock: 6 },
      { size: 'L', stock: 9 },
    ]),
  ),
  { right: ['Size L has 9 in stock.'] },
);

pair('a name with other digits', 'reference', conversation(read('get_paint', { name: 'Harbour 48 Blue' })), {
  right: ['Use Harbour 48 Blue.', 'Harbour 48 Blue is close to Harbour 50 Blue.'],
});

pair('a place that has no number yet', 'reference', conversation(read('get_sailing', { pier: null })), {
  right: ['It has no pier yet.'],
});

const owed = (name) => `| Client | Owed |\n|---|---|\n| Halden | $120 |\n| ${name} | $120 |`;
pair(
  "a table's last row",
  'text',
  conversation(
    read('list_invoices', [
      { client: 'Halden', amount: 120 },
      { client: 'Brio', amount: 90 },
    ]),
  ),
  { wrong: [owed('Corvin')], right: [owed('Total')] },
);
