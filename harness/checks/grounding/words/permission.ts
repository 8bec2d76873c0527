/** The words of a Chinese question about what is allowed or offered, of its reply, and of the flag behind it. */
export const PERMISSION = {
  asked:
    /(?<verb>可不可以|能不能|是否可以|能否|可否|可以|(?<![功可性])能|支[持援]|提供|允许|接受|包?含|附)(?<thing>[^,。?吗]{2,10})(?:吗\??|\?)$/,
  /** Which flags can answer which verb, over a key and its value when spelt out. */
  verbs: [
    [
      /可|能|允许|接受/,
      /\b(?:allow(?:s|ed)?|permitted|accept(?:s|ed)|friendly|can|prohibited|forbidden|banned)\b/,
    ],
    [/可|能|支[持援]/, /\b(?:un)?support(?:s|ed)?\b/],
    [/提供|含|附/, /\b(?:include[sd]?|excluded|covered|offer(?:s|ed)|provided)\b/],
  ] satisfies [RegExp, RegExp][],
  /** These two stand before the thing. */
  granted: /^[^不没无未禁别谢]*(?:可以|能|支[持援]|提供|允许|接受|含|附)[^不没无未禁别]*$/,
  denied: /不(?:可以?|能|支[持援]|提供|允许|接受|包?含|附)|没有?(?:办法|提供|支[持援]|附)|无法|禁止|谢绝/,
  hedged:
    /如果|若|的话|只[有能要在限]|除|需|须|另|加[购价收]|可能|建议|确[定认]|资[讯料]|信息|提到|说明|查|其他|附近|不过|但/,
  value:
    /^(?:not )?(?:allowed|permitted|supported|included|covered)$|^(?:prohibited|forbidden|banned|unsupported|excluded)$/,
  withheld: /\b(?:not|prohibited|forbidden|banned|unsupported|excluded)\b/,
};
