/** What a number measures. Units of one dimension can be converted by their sizes. */
export interface Unit {
  dimension: string;
  size: number;
  /** For money: the ISO codes that the sign or word may stand for. It is empty for a sign that the table lacks. */
  currencies?: readonly string[];
  /** For a temperature. */
  scale?: 'c' | 'f';
}

const DAY = 86_400;

/** For each dimension: a size in its base unit, the English words and the Chinese. */
const MEASURES: Record<string, [size: number, english: string, chinese?: string][]> = {
  money: [
    [0.01, '(?:euro )?cents?|¢|pence|fen|minor(?= units?|$)'],
    [1e-6, 'micros'],
  ],
  percent: [
    [1, '%|percent(?:age)?|per cent|pct'],
    [10, '', '成(?![功为立人员本])'],
  ],
  duration: [
    [0.001, 'ms|millis(?:econds?)?', '毫秒'],
    [1, 'seconds?|secs?', '秒钟?'],
    [60, 'minutes?|mins?', '分钟'],
    [3600, 'hours?|hrs?|h', '个?(?:小时|钟头)'],
    [DAY, '(?:business |working |calendar )?days?|nights?', '天|个?工作[天日]|晚|日'],
    [7 * DAY, 'weeks?', '周|个?(?:星期|礼拜)'],
    [30 * DAY, 'months?', '个月'],
    [360 * DAY, 'years?|yrs?', '年'],
  ],
  speed: [
    [1 / 3.6, 'km/h|kmh|kph|kmph|(?:km|kilomet(?:er|re)s) (?:per|an) hour', '(?:公里|千米)[/每]小?时'],
    [0.44704, 'mph|miles (?:per|an) hour'],
    [0.514444, 'knots?|kts?'],
    [1, 'm/s|mps|met(?:er|re)s per second', '(?:公尺|米)[/每]秒'],
  ],
  distance: [
    [1000, 'km|kilomet(?:er|re)s?', '公里|千米'],
    [1, 'met(?:er|re)s?|m', '公尺|米'],
    [0.01, 'cm|centimet(?:er|re)s?', '公分|厘米'],
    [0.001, 'mm|millimet(?:er|re)s?', '毫米|公厘'],
    [1609.344, 'miles?|mi', '英里'],
    [0.3048, 'feet|foot|ft', '英[尺呎]'],
    [0.0254, 'inch(?:es)?', '英[寸吋]|吋'],
  ],
  area: [
    [1, 'sq\\.? ?m|m²|square met(?:er|re)s?', '平方(?:米|公尺)|平米|㎡'],
    [0.092903, 'sq\\.? ?ft|ft²|square f(?:ee|oo)t'],
    [10_000, 'hectares?', '公顷'],
    [4046.86, 'acres?'],
    [3.30579, 'ping', '坪'],
  ],
  volume: [
    [0.001, 'ml|millilit(?:er|re)s?', '毫升'],
    [1, 'lit(?:er|re)s?|l', '公?升(?![级等])'],
    [3.78541, 'gallons?|gal', '加仑'],
  ],
  weight: [
    [1e6, 'tonnes?', '公?吨'],
    [1000, 'kgs?|kilos?|kilograms?', '公斤|千克'],
    [500, '', '斤'],
    [1, 'grams?|g', '公?克'],
    [1e-6, 'mcg|[µμ]g|micrograms?', '微克'],
    [0.001, 'mg|milligrams?', '毫克'],
    [453.592, 'lbs?', '磅'],
    [28.3495, 'oz|ounces?', '盎司'],
  ],
  data: [
    [1, 'bytes?'],
    [1e3, 'ki?b'],
    [1e6, 'mi?b|megabytes?'],
    [1e9, 'gi?b|gigabytes?'],
    [1e12, 'ti?b|terabytes?'],
  ],
  bandwidth: [
    [1, 'mbps'],
    [1000, 'gbps'],
  ],
  energy: [
    [1, 'wh'],
    [1000, 'kwh', '度电'],
  ],
  power: [
    [1, 'w|watts?', '瓦'],
    [1000, 'kw|kilowatts?', '千瓦'],
  ],
  frequency: [
    [1, 'hz'],
    [1e6, 'mhz'],
    [1e9, 'ghz'],
  ],
  pressure: [
    [1, 'hpa|mbar|millibars?', '百帕'],
    [68.9476, 'psi'],
    [1.33322, 'mmhg'],
  ],
  temperature: [[1, '°|degrees?', '度(?!电)']],
};

/** Units that are never converted. */
const SYMBOLS = [
  'mah',
  'mp|megapixels?',
  'ppi',
  'nits',
  'fps',
  'bpm',
  'rpm',
  'ppm',
  'db',
  'kcal',
  'iu',
  'nm',
];

const DOLLARS = 'USD TWD HKD CAD AUD SGD NZD MXN';

/** The codes, what may stand before an amount, and what may follow it in English and in Chinese. */
const CURRENCIES: [codes: string, before: string, english: string, chinese?: string][] = [
  ['USD', 'us ?\\$|usd ?\\$?|美金', 'usd|us dollars?', '美[元金]'],
  ['TWD', 'nt\\$|twd ?\\$?|ntd|新?台币', 'twd|ntd', '新?台币'],
  ['HKD', 'hk\\$|hkd|港币', 'hkd', '港[元币]'],
  ['CAD', 'ca?\\$|cad', 'cad', '加币'],
  ['AUD', 'au?\\$|aud', 'aud', '澳[元币]'],
  ['SGD', 's\\$|sgd', 'sgd'],
  ['NZD', 'nz\\$|nzd', 'nzd'],
  ['BRL', 'r\\$|brl', 'brl'],
  ['EUR', '€|eur', 'euros?|eur|€', '欧元'],
  ['GBP', '£|gbp', 'gbp|pounds sterling', '英镑'],
  ['JPY', 'jpy|日[币圆]', 'jpy|yen', '日[元圆币]'],
  ['CNY', 'cny|rmb|人民币', 'cny|rmb', '人民币'],
  ['CHF', 'chf', 'chf|francs?'],
  ['INR', '₹|inr', 'inr|rupees?'],
  ['KRW', '₩|krw', 'krw', '韩[元圆]'],
  ['JPY CNY', '¥', ''],
  [DOLLARS, '\\$', 'dollars?|bucks|\\$(?! ?\\d)'],
  [`CNY JPY ${DOLLARS}`, '', 'yuan', '元|块钱?|圆'],
  ['', '[฿₫₱₽₺₴₪₦₮₸₵₡₲₭]', 'zł|zloty|kr|kron[a-z]+|pesos?|baht|dirhams?|ringgit|rand'],
];

export interface UnitWords {
  unit: Unit;
  before?: string;
  english: string;
  chinese?: string;
}

export const UNITS: UnitWords[] = [
  ...CURRENCIES.map(([codes, before, english, chinese]) => ({
    unit: { dimension: 'money', size: 1, currencies: codes.split(' ').filter(Boolean) },
    before,
    english,
    chinese,
  })),
  ...Object.entries(MEASURES).flatMap(([dimension, units]) =>
    units.map(([size, english, chinese]) => ({ unit: { dimension, size }, english, chinese })),
  ),
  ...SYMBOLS.map((english) => ({ unit: { dimension: english, size: 1 }, english })),
  { unit: { dimension: 'temperature', size: 1, scale: 'c' }, english: '° ?c|℃|(?:degrees? )?celsius' },
  { unit: { dimension: 'temperature', size: 1, scale: 'f' }, english: '° ?f|℉|(?:degrees? )?fahrenheit' },
];
