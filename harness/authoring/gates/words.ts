/** What the words on buttons, in results and in the names of requests mean. All are matched against lower case. */

const anyOf = (...sources: string[]): RegExp => new RegExp(sources.join('|'), 'u');

/** Buttons that refuse, best first. A bare "Cancel" refuses, while "Cancel booking" may be what is asked for. */
export const DECLINING = [
  anyOf(
    "^(?:cancel|abort|decline|reject|deny|discard)$|^(?:no|not|don['’]t|do not|never ?mind|keep|(?:maybe )?later)\\b",
    '^(?:取消|否|算了)$|^(?:先|[暫暂][時时]?)?不|^(?:保留|拒[絕绝]|放[棄弃]|稍[後后])|再想|再看|再考[慮虑]',
  ),
  anyOf(
    '^(?:go )?back\\b|^(?:return to|continue shopping)\\b',
    '^(?:返回|上一步|回上|[繼继][續续](?:[購购]物|逛))',
  ),
  anyOf('^(?:close|dismiss)(?: (?:dialog|modal|window|panel))?$', '^[關关][閉闭]$', '^[x×✕✖✗✘❌]$'),
];

/** Buttons that neither confirm nor refuse. */
export const NEUTRAL = anyOf(
  '^(?:edit|change|modify|reset|clear|help|print|copy|terms|privacy|learn|show|view|details|(?:sign|log) ?(?:in|out))\\b',
  '^(?:修改|[編编][輯辑]|重[設设置填]|清除|查看|登[入出录])',
);

/** Buttons that confirm, the surest first. */
export const CONFIRMING = [
  anyOf('\\bconfirm|^(?:yes|ok|okay|approve|authori[sz]e)\\b', '[確确][認认定]|^(?:是|好)的?$', '^[✓✔☑✅]$'),
  anyOf(
    '^(?:place|pay|buy|purchase|order|book|reserve|submit|send|transfer|donate|register|enrol+|sign|subscribe|publish|complete|finish|delete|accept|agree)\\b',
    '下[單单]|付款|支付|[購购][買买]|[預预][訂订約约]|[訂订][位房購购]|[報报]名|送出|提交|[發发]送|[轉转][帳账]|[刪删]除|完成|同意',
  ),
  anyOf(
    '^(?:cancel|remove|unsubscribe|check ?out|continue|proceed|next|save|apply|request|create|post|join|schedule)\\b',
    '^取消|[結结][帳账算]|[繼继][續续]|下一步|[儲保]存|申[請请]',
  ),
];

/** In the id, the classes or the icon of a button. */
export const CONFIRMING_MARK = /\b(?:primary|confirm|submit|ok|yes|accept|check|done)\b/;
export const DECLINING_MARK = /\b(?:cancel|decline|dismiss|close|no|back)\b/;

const PERSON = '(?:the |a )?(?:user|human|person|customer|shopper|visitor|guest)';
const DECIDE = '(?:confirm|approve|submit|click|press|tap|review)';

/** A result's prose that says that the page waits for a person. */
export const WAITS = anyOf(
  `\\b(?:wait(?:ing|s)? (?:for|on)|await(?:ing|s)?|pending|needs?|requires?) (?:${PERSON}(?:['’]s)? |your )?(?:\\w+ )?(?:confirmation|approval)`,
  `\\b(?:wait(?:ing|s)? (?:for|on)|await(?:ing|s)?) ${PERSON}`,
  `${PERSON} (?:must|needs? to|has to|should|can|to) (?:\\w+ ){0,3}${DECIDE}`,
  `\\bplease (?:\\w+ ){0,4}(?:confirm|approve)\\b|\\b(?:confirmation|approval) (?:is )?(?:required|needed)`,
  '(?:等待|等候|尚待|[請请]|需要?|[須须])[^。，,]{0,12}(?:[確确][認认]|核准|批准)|待[確确][認认]',
);
export const WAIVES = /\b(?:no|not|without|never)\b[^.]{0,20}(?:confirmation|approval)|[不無无][需須须用]/u;

/** Single words in the name of a request. */
export const READING_WORD =
  /^(?:get|list|search|find|view|show|read|check|lookup|query|fetch|load|count|preview|quote|estimate|validate|calculate|price|pricing|stock|availability|suggest|summary|total)s?$/;
export const TOKEN_WORD = /^(?:intent|token|csrf|xsrf|nonce|challenge|captcha|session)s?$/;
export const PREPARING_WORD =
  /^(?:draft|prepare|cart|basket|log|track|analytics|telemetry|metric|heartbeat|ping)s?$/;
export const ACTING_WORD =
  /^(?:execute|process|accept|redeem|capture|confirm|submit|publish|send|place|buy|sell|trade|pay|purchase|reserve|finali[sz]e|complete|approve|commit|charge|convert|cancel|delete|transfer|withdraw|checkout)$/;
export const CHANGING_WORD =
  /^(?:add|create|new|save|set|update|edit|change|remove|clear|toggle|mark|like|apply|use|start)$/;

/** An address that acts when it is only fetched. */
export const ACTING_ADDRESS =
  /(?:^|[^a-z])(?:(?:log|sign)[_-]?(?:out|off)|unsubscribe|delete|destroy|remove|revoke|deactivate|cancel|approve|add[_-]?to[_-]?cart)(?![a-z])/i;
export const COMMITTING_VERB = /^(?:buy|place|pay|purchase|reserve|confirm|submit|send|commit)$/;
/** A button that is not pressed in search of routes. */
export const ACTING_BUTTON = anyOf(
  ACTING_ADDRESS.source,
  '(?:log|sign) o(?:ut|ff)|confirm|^pay|^place',
  '登出|退出|[刪删]除|取消|[確确][認认]|付款',
);
