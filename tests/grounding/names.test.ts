import { conversation, read, user } from './evidence.js';
import { pair } from './pairs.js';

pair('an invented place', 'text', conversation(read('get_ferry', { pier: 'Cedar Quay' })), {
  wrong: ['It leaves from Maple Wharf.', 'It leaves from Cedar Wharf.'],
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
  wrong: ['The barge goes from Dunwick to Elmsford.'],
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
