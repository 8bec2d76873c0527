import type { ReferenceWords, TimeWords } from '../value-words.js';

const months = [
  'jan(?:uary)?',
  'feb(?:ruary)?',
  'mar(?:ch)?',
  'apr(?:il)?',
  'may',
  'june?',
  'july?',
  'aug(?:ust)?',
  'sep(?:tember|t)?',
  'oct(?:ober)?',
  'nov(?:ember)?',
  'dec(?:ember)?',
];
const MONTH = `(?<month>${months.join('|')})\\b`;
const NTH = '(?:st|nd|rd|th)?';
const DAY_END = `${NTH}(?![\\da-z%]|[:.]\\d|,\\d{3}| ?[ap]\\.?m\\b| (?:seats|spots|people|days|nights|hours|minutes|of))`;
const YEAR = '(?:,? (?<year>(?:19|20)\\d\\d)(?![\\d:]))?';
const HOUR = '(?<hour>\\d\\d?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)';
const PART = '[ap]\\.?m\\b\\.?|noon|in the (?:morning|afternoon|evening)|at night|tonight';
const START = '(?<![\\w$€£¥.:/])';

export const englishTimes: TimeWords = {
  dates: [
    `${START}(?:(?<lastDay>\\d\\d?)${NTH} ?(?:-|to) ?)?(?<day>\\d\\d?)${NTH}[ -](?:of )?${MONTH}(?!\\.? \\d\\d?${DAY_END}| (?:be|have|not)\\b)${YEAR}`,
    `\\b${MONTH}\\.? (?:the )?(?<day>\\d\\d?)${DAY_END}(?:(?: ?- ?| to | through )(?<lastDay>\\d\\d?)${DAY_END})?${YEAR}`,
  ],
  clocks: [
    `\\b(?<minute>half|quarter|five|ten|twenty(?:-five)?) (?:past|(?<short>(?<=quarter )to)) ${HOUR}\\b(?: ?(?<part>${PART}))?`,
    `${START}${HOUR}(?:[:.](?<minute>[0-5]\\d)(?::\\d\\d)?| (?<minute2>fifteen|thirty|forty-five))?(?: o'clock)? ?(?<part>${PART})`,
    `${START}${HOUR}(?= o'clock|(?: ?- ?| to | until )\\d\\d?(?::\\d\\d)? ?[ap]\\.?m\\b)`,
    '\\b(?<part>noon|midday|midnight)\\b',
  ],
  hints: [
    ...months,
    "\\d[-/.:]\\d|[ap]\\.?m|o'clock|noon|midday|midnight|morning|afternoon|evening|night|tonight|past|quarter",
  ],
  months,
  weekdays: [
    'sundays?|^sun$|sun(?=[.,)]| \\d| [a-z]{3} \\d)',
    'mondays?|mon',
    'tuesdays?|tues?',
    'wednesdays?|wed',
    'thursdays?|thu(?:rs?)?',
    'fridays?|fri',
    'saturdays?|^sat$|sat(?=[.,)]| \\d| [a-z]{3} \\d)',
  ],
  eraStart: 0,
  fractions: { half: 30, quarter: 15 },
  nights: ['nights?'],
  monthOfYear: [`(?:${months.join('|')})\\.? (?:of )?(?:19|20)\\d\\d(?!\\d)`],
  until: ['-|~|to|until'],
  morning: ['a\\.?m|morning'],
  afternoon: ['p\\.?m|afternoon|evening'],
  night: ['night|tonight'],
  noon: ['noon|midday'],
  midnight: ['midnight'],
  dateCues: ['on|by|due|until|from|date|before|expires|[a-z]+day'],
  joiners: ['the|is an?|falls on an?|which is an?|an?|morning|afternoon|evening|night'],
  zones: {
    '+0': 'utc|gmt|zulu',
    'America/New_York -5': 'est|edt|et|eastern',
    'America/Chicago -6 +8': 'cst|cdt|ct|central time',
    'America/Denver -7': 'mst|mdt|mountain time',
    'America/Los_Angeles -8': 'pst|pdt|pt|pacific|san francisco|seattle|california',
    'Europe/London': 'bst|uk time',
    'Europe/Paris +1': 'cet|cest|central european',
    '+5.5': 'ist|india|mumbai|delhi',
    '+8': 'hkt|sgt|beijing|taiwan|china',
    '+9': 'jst|kst|japan|korea|osaka',
    'Australia/Sydney +10': 'aest|aedt',
  },
  zoneNamed: ['time|[a-z]{1,2}[sd]t|[ecp]t|cet|utc|gmt|eastern|pacific'],
  someZone: ['(?:your|local|their|my) (?:local )?time|time ?zone|for you|locally'],
  relative: [
    'today|tomorrow|tonight|yesterday|weekend|(?:next|this|last) (?:week|month|[a-z]+day)|in \\w+ (?:days|weeks)',
  ],
  today: ['today|tonight|this (?:morning|afternoon|evening)'],
  tomorrow: ['(?<!after )tomorrow'],
  todayIs: ["today(?: is|:|'s date)|current (?:date|time)"],
  overnight: ['next day|following (?:day|morning)|next morning|overnight|day (?:after|before)|\\+ ?1(?!\\d)'],
  loose: [
    'after|around|about|roughly|approximately|~|(?:earlier|later) than|(?:just|shortly|well|a bit) (?:before|past)',
    '(?:arrive|be there|get there|come|leave|show up)(?: [a-z]+){0,4} (?:by|before)|as of|today is',
  ],
  looseAfter: ['or (?:later|earlier|so)|-?ish|onwards?'],
  span: [
    'layover|connection|stopover|lasts?|lasting|runs?|takes?|long|duration|(?:flight|travel|journey) time|stay|nights?',
    "^so(?= (?:about |roughly |it's |it is )?\\d)",
    "gap|between|in total|you(?:'ll| will)? have|that's|session|trip|ride|journey|rental|away|from now|left|overdue|for",
    'delay(?:ed)?|late|behind|in(?= \\S+ (?:days|weeks))',
  ],
  margin: [
    'early|before(?:hand)?|ahead|in advance|within|every|per|up to|prior|notice|business|working|refund|walk|drive',
  ],
};

export const englishReferences: ReferenceWords = {
  codeLabels: [
    '(?:id|code|ref|reference|number|no\\.|confirmation|locator|pnr|pin|tracking|sku|serial|isbn|password|passcode)(?: is| was)?',
    'order|booking|reservation|flight|train|ticket|invoice|case|claim|policy|coupon|voucher|seat|gate|ending(?: in| with)?|ends (?:in|with)',
    'commit|hash|sha|token|(?:licen[cs]e|product|activation) key|plate|receipt|permit|barcode|imei|vin|iban|docket|waybill|rma',
    'room|platform|terminal|locker|table|bus|route|version',
  ],
  endings: ['end(?:ing|s)(?: in| with)?|digits'],
  standards: ['iso|iec|ieee|rfc|din|en|gb|cns|ansi|astm|rtx|gtx|rx|ddr|cr|fy|cy|utc|gmt|es|win'],
  personName: [],
  beforeName: [],
  phoneLabels: ['call|phone|tel|dial|ring|text|fax|hotline|mobile|contact|reach|whatsapp|line|support'],
  example: ['e\\.g\\.|for example|for instance|such as|looks? like|something like|format|example:'],
};
