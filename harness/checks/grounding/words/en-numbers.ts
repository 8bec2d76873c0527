import type { NumberWords } from './language.js';

const MONTH =
  'jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?';
const DAY = '\\d{1,2}(?:st|nd|rd|th)?(?!\\d|[,.:]\\d)';
const HOUR = '(?:\\d{1,2}|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)';

export const englishNumbers: NumberWords = {
  literals: [
    `(?:${MONTH})\\.? (?:\\d{4}|${DAY}(?: ?(?:-|to|and|or|through) ?${DAY})?(?:,? \\d{4})?)`,
    `(?<![\\d$.,])(?:${DAY} ?(?:-|to|and|or) ?)?${DAY} (?:of )?(?:${MONTH})(?:,? \\d{4})?`,
    `(?:the|(?:mon|tues|wednes|thurs|fri|satur|sun)day,?) \\d{1,2}(?:st|nd|rd|th)(?! (?:in|place|position))`,
    `(?:${HOUR} ?(?:-|to|and|or|until) ?)?${HOUR}(?:[:.]\\d\\d){0,2} ?(?:[ap]\\.?m\\.?|o'clock|noon|in the (?:morning|afternoon|evening))`,
    `(?:at|until|till|by|from) ${HOUR}(?: (?:to|until) ${HOUR})?(?=[.,!;]?$|[.,!;] | (?:on|tonight|today|tomorrow|sharp))`,
    '(?:in|since|of|for|by|from|until) (?:19|20)\\d\\d(?= ?[.,;:)!]| (?:and|to|by)|$)|\\((?:19|20)\\d\\d\\)|(?:gmt|utc) ?[+-]\\d+',
  ],
  labels: [
    'no\\.|number|id|code|ref|reference|pin|zip|ext\\.?|extension|ending(?: in| with)?|ends (?:in|with)|digits|version|isbn',
    'gate|terminal|platform|track|room|suite|floor|level|row|seat|table|hall|building|door|zone|route|line|bus|train',
    'flight|order|invoice|ticket|card|account|certificate|case|step|option|page|chapter|section|part|phase|tier',
    'day|week|grade|size|model|unit|apt|lane|car|item|passenger|segment|leg|reservation|booking|error|http|status|top',
  ],
  idioms: [
    'one[- ](?:way|stop|time|off|on-one|of|moment|more|another|last|by one|click|sec|second|thing)',
    '(?:this|that|which|the|each|every|any|no|another|other|last|first|next|new|the only|[a-z]+est) one',
    '(?:a|per|one) second|second[- ](?:hand|class)|first[- ](?:class|name|time|aid|come)|third[- ]party|two-factor',
  ],
  currencies: [
    '(?:nt|us|hk|au?|ca?|nz|s|r)?\\$|[€£¥₩₹]|usd|eur|gbp|twd|ntd|cny|rmb|jpy|hkd|cad|aud|sgd|chf|inr|krw',
  ],
  units: [
    {
      words:
        'dollars?|bucks|euros?|yen|yuan|rupees?|usd|eur|gbp|twd|ntd|cny|rmb|jpy|hkd|cad|aud|sgd|chf|inr|krw|€',
      dimension: 'money',
      size: 1,
    },
    { words: 'cents?|¢|pence|fen|minor', dimension: 'money', size: 0.01 },
    { words: '%|percent(?:age)?|per cent|pct', dimension: 'percent', size: 1 },
    { words: 'ms|millis(?:econds?)?', dimension: 'duration', size: 0.001 },
    { words: 'seconds?|secs?', dimension: 'duration', size: 1 },
    { words: 'minutes?|mins?', dimension: 'duration', size: 60 },
    { words: 'hours?|hrs?|h', dimension: 'duration', size: 3600 },
    { words: '(?:business |working |calendar )?days?|nights?', dimension: 'duration', size: 86_400 },
    { words: 'weeks?', dimension: 'duration', size: 604_800 },
    { words: 'months?', dimension: 'duration', size: 2_592_000 },
    { words: 'years?|yrs?', dimension: 'duration', size: 31_104_000 },
    { words: 'km|kilomet(?:er|re)s?', dimension: 'distance', size: 1000 },
    { words: 'met(?:er|re)s?|m', dimension: 'distance', size: 1 },
    { words: 'cm|centimet(?:er|re)s?', dimension: 'distance', size: 0.01 },
    { words: 'miles?|mi', dimension: 'distance', size: 1609.344 },
    { words: 'feet|foot|ft', dimension: 'distance', size: 0.3048 },
    { words: 'inch(?:es)?', dimension: 'distance', size: 0.0254 },
    { words: 'kgs?|kilos?|kilograms?', dimension: 'weight', size: 1000 },
    { words: 'grams?|g', dimension: 'weight', size: 1 },
    { words: 'mg|milligrams?', dimension: 'weight', size: 0.001 },
    { words: 'lbs?', dimension: 'weight', size: 453.592 },
    { words: 'bytes?', dimension: 'data', size: 1 },
    { words: 'kb', dimension: 'data', size: 1e3 },
    { words: 'mb|megabytes?', dimension: 'data', size: 1e6 },
    { words: 'gb|gigabytes?', dimension: 'data', size: 1e9 },
    { words: 'tb|terabytes?', dimension: 'data', size: 1e12 },
    { words: '°[cf]?|[℃℉]|degrees?|celsius|fahrenheit', dimension: 'temperature', size: 1 },
  ],
  classifiers: [],
  about: [
    'about|around|roughly|approximately|approx\\.?|nearly|almost|close to|some|just (?:under|over)|a (?:little|bit) (?:under|over)|[~≈]',
  ],
  aboutAfter: ['or so|-?ish|give or take'],
  bound: ['under|over|above|below|(?:more|less|fewer) than|at least|at most|within|between|exceeds?|[<>≤≥]'],
  boundAfter: ['or (?:more|less|fewer|under|over|above|below)|and (?:up|under|over)|\\+(?! ?[\\d$])'],
  suggestion: [
    'suggest|recommend|advise|consider|try|maybe|perhaps|for example|for instance|e\\.g\\.|such as|how about|aim|expect|plan (?:on|for)',
    'usually|typically|generally|normally|often|in general|tip|wait|allow|arrive (?=\\d)|(?:i|we) (?:can|could)|you (?:could|might|may want)',
  ],
  arithmetic: [
    'total|totals|totall?ing|altogether|in all|all in|combined|together|sum|overall|comes? to|came to|adds? up|average',
    'difference|more|less|fewer|cheaper|extra|additional|save|saves|saving|savings|short|spare|split|both|including|plus|minus',
    "after|would|[a-z]+'d|leaves|leaving|makes|^ *so|remaining (?:balance|amount)|refund(?:ed)?|owe|owes|other|[=×+]",
  ],
  difference: [
    'difference|less|fewer|cheaper|minus|sav(?:e|es|ed|ings?)|short|spare|left|remain[a-z]*|refund[a-z]*|back|off',
    'discount[a-z]*|coupon|voucher|credit|already|paid|after|net|additional|extra|more|upgrade|without',
  ],
  share: ['each|per|split|average|apiece|half|a (?:day|night|week|month|person|head)|daily|monthly|/[a-z]+'],
  mixing: [
    'with|without|including|included|excluding|plus|minus|after|before|than|instead|besides|apart from|versus|vs|compared',
    'other|others|another|rest|respectively|previous(?:ly)?|original(?:ly)?|earlier|not',
    'out of|^ *of|(?:was|were|from|down to|up to)(?= +0)',
  ],
  another: [
    'others?|another|rest|instead|besides|unlike|than|except|apart from|respectively|alternatives?|alternatively|otherwise',
    'previous(?:ly)?|original(?:ly)?|earlier|later|next|second|former|latter|followed by|then|either|else|nearby',
  ],
  found: ['found|find|returned|turned up|came up with|located|match(?:es|ed|ing)?|shows?|lists?'],
  having: [
    "there(?: are| is|'s| were)|you(?: currently| now| still)? have|you've got|(?:it|we|they) ha(?:s|ve)|has|contains?|total of",
  ],
  resultNouns: ['results?|match(?:es)?|items?|entry|entries|records?|hits?|listings?'],
  discourseNouns: [
    'ways?|steps?|things?|reasons?|questions?|points? to|notes?|tips?|ideas?|suggestions?|parts?|details?|pieces?',
    'options?|choices?|alternatives?|possibilities|tools?|times|caveats?|fields?|attempts?|tries|of',
  ],
  filler: [
    'a|an|the|is|are|was|were|be|been|it|its|has|have|had|there|here|you|your|i|we|my|our|they|their|this|that|s|re|ve|ll|d|t',
    'of|to|in|on|at|for|by|from|as|and|or|but|so|with|per|each|only|just|still|now|currently|current|also|yes|no',
    'will|would|can|get|got|about|count|num|number|value|amount|qty|quantity|data|result|results|info|details?|n',
  ],
};

export const englishGlossary: Record<string, string> = {
  price:
    'price|priced|cost|fee|fare|charge|charged|pay|paid|rent|tuition|subtotal|fine|owe|postage|surcharge',
  total: 'total|come|came|altogether|overall|sum|grand|combined',
  remaining: 'remaining|remain|left|available|availability|vacant|spare|unused|open',
  'remaining stock': 'stock|inventory',
  seat: 'seat|spot|place|slot|space|opening',
  limit: 'limit|max|maximum|cap|capacity|quota|allowance',
  minimum: 'minimum|min|threshold|least',
  taken: 'taken|registered|enrolled|booked|sold|occupied|signed|attendee|attending|used|spent|consumed',
  previous: 'previous|previously|old|original|originally|former|earlier',
  delay: 'delay|delayed|late|behind|overdue',
  delivery: 'delivery|deliver|delivered|shipping|ship|postage',
  eta: 'eta|away|arrive|arrival|estimated|estimate',
  period: 'period|duration|length|long|last|runtime|term',
  position: 'position|rank|ranked|queue|line',
  rating: 'rating|rated|star|score',
  discount: 'discount|off|saving',
  person: 'person|people|guest|passenger|traveler|traveller|adult',
  bag: 'bag|baggage|luggage|suitcase',
  refund: 'refund|refunded|back',
  renewal: 'renewal|renew|renewed',
  temperature: 'temperature|temp',
  chance: 'chance|probability|likelihood',
  calorie: 'calorie|kcal|cal',
  bedroom: 'bedroom|bed',
  bathroom: 'bathroom|bath',
  point: 'point|pts',
  daily: 'daily',
  monthly: 'monthly',
  annual: 'annual|yearly|annually',
};
