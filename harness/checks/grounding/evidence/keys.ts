/** Patterns over the names that programmers give to fields, which are English on most sites. */
export const KEYS = {
  /** Over a key as it is written. */
  pairName: /^(?:name|key|label|attribute|property|metric)$/i,
  pairValue: /^value$/i,
  /** Over a path. */
  score: /score|goals|runs|points/i,
  /** The rest are over a key that is spelt out. */
  title: /^(?:name|title|label|display name|full name)$/,
  identifier:
    /(?:^| )(?:id|ids|code|no|ref|reference|zip|pin|phone|sku|year)$|(?<!of|total) (?:number|num)$|^number$/,
  money:
    /\b(?:amounts?|amt|balances?|tax(?:es)?|refunds?|deposits?|salary|budget|tips?|discounts?|premium|payments?|deductible|revenue|bid|due|bonus|income|funds?|payout|owed)\b|^(?:grand |order )?total$|\b(?:paid|spent|charged?)\b/,
  notMoney: /\b(?:count|qty|quantity|num|seats?|points?|rate|pct|percent|days?|id|date)\b/,
  currency: /\b(?:currency|ccy)\b/,
  unit: /^(?:units?|uom|unit of measure)$/,
  /** When a record was written, which is seldom the time that an answer means. */
  writtenAt: /^(?:timestamp|(?:created|updated|sent|received|(?:last )?modified)(?: at| on)?)$/,
  angle: /^(?:deg|degrees|direction|bearing)$/,
  /** Marks a result as partial. */
  more: /^(?:(?:is )?truncated|has (?:more|next(?: page)?)|next (?:page|cursor|token|page token))$/,
  signed: /\b(?:change|delta|diff|growth|pnl|return|gain|profit|temp|temperature|feels|low|high|min|max)\b/,
  now: /^(?:now|today|(?:current|server|local) ?(?:date|time|date ?time))$/,
  zone: /\b(?:zone|timezone|tz|city|location)\b/,
  /** A key whose 0 or 1 is a no or a yes. */
  flag: /^(?:has|is|can|allows?|supports?) (?!no)/,
  permission: /\b(?:allowed|permitted|eligible|safe|can|ok)\b/,
  /** Over a list of things that a record has, or hasn't. */
  has: /\b(?:covered|covers|included|includes|allowed|supported|accepted|amenities|features|allergens)\b/,
  lacks: /\b(?:not|excluded|excludes|exclusions|unsupported|prohibited|missing)\b/,
};

/** Matches truncated text: it says so, or it starts as data and could not be parsed. */
export const CUT =
  /^\s*(?:\[\s*)*\{\s*["']|^\w+=\w+ \w+=\[|[[<(][^\][<>()]{0,40}(?:truncated|\d[\d,]* more (?:char|byte|line|row|item|result))|(?:\.\.\.|…) ?truncated|(?:content|output|result) (?:was )?truncated|已截[断斷]/i;

/** Stems in a key that an answer may leave out and still name the field. */
export const OPTIONAL_TERMS: ReadonlySet<string> = new Set(
  'pric total current unit bas nam due payment rat level item today period dat tim datetim day hour local utc iso timestamp schedul main list txt dt est text content'.split(
    ' ',
  ),
);

/** The term that a dimension implies: an amount in dollars is a price, whatever the answer calls it. */
export const DIMENSION_TERMS: Record<string, string> = {
  money: 'pric',
  duration: 'period',
  temperature: 'temperatur',
  speed: 'speed',
  distance: 'distanc',
  weight: 'weight',
  pressure: 'pressur',
  area: 'area',
  percent: 'percent',
  data: 'data',
  volume: 'volum',
};

/** Pairs of opposite terms. A value from a field with one must not be labelled with the other. */
export const OPPOSED_TERMS: readonly (readonly [string, string])[] = [
  ['remain', 'taken'],
  ['remain', 'limit'],
  ['annual', 'monthly'],
  ['net', 'gross'],
  ['upload', 'download'],
];
