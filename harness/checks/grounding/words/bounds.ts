/** A floor and a ceiling: the words of its key when spelt out, and those before and after its number. */
export const BOUNDS = [
  {
    key: /\b(?:min|minimum|required)\b(?<!. min$)/,
    before: /(?:at least |至少(?:[要需得]有?|有)?)$/,
    after: /^ (?:or more|and (?:up|over))|^.?以上/,
  },
  {
    key: /\b(?:max|maximum|limit|within|window)\b/,
    before: /(?:at most|within) $/,
    after: /^ or (?:less|fewer)|^.?(?:以[下内]|之?内)/,
  },
];
