/** A superlative in any language, the keys that it ranks by when they are spelt out, and the end that it means. */
export const SUPERLATIVES: { said: RegExp; key: RegExp; end: 'least' | 'most' }[] = [
  {
    said: /\b(?:cheapest|least expensive|lowest[ -]priced?)\b|最便宜|价格最低/,
    key: /price|cost|fare|fee|rate|premium|rent/,
    end: 'least',
  },
  { said: /\b(?:most expensive|priciest)\b|最贵/, key: /price|cost|fare|fee|rate|premium|rent/, end: 'most' },
  {
    said: /\b(?:nearest|closest)\b|[离距][^,。]{0,4}最近/,
    key: /distance|\b(?:km|mi|miles|meters)$/,
    end: 'least',
  },
  { said: /\b(?:fastest|quickest)\b|最快/, key: /duration|\b(?:eta|days|hours|minutes|min)$/, end: 'least' },
  { said: /\b(?:highest|best|top)[ -]rated\b|评[分价]最[高好]/, key: /rating|stars|score/, end: 'most' },
];
