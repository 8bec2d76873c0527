/** The words of a call that only takes a step towards what the user wants. */
export const TENTATIVE = {
  /** Over a tool's name that is spelt out. `step` is the word that makes it tentative. */
  tool: /^(?!(?:get|list|search|find|check|read|view|track|cancel|accept|approve|confirm|complete|finali[sz]e|execute)\b).*?\b(?<step>stage|prepare|offer|ask|request|propose|proposal|suggest|draft|intent|initiate|begin|init|pre|nominate|apply for|application|inquiry|enquiry|invite|review|approval|quote|queue|setup)\b/,
  lookUp: /^(?:get|list|search|find|check|read|view|look)/i,
  /** Over a key that is spelt out: a state that the thing has not reached, and one that nobody wants. */
  stateKey: /[a-z]{2}ed$|\b(?:in production|active|live|final|effective|done|complete|paid|sent|sold|held)$/,
  harmKey:
    /\b(?:fail|reject|den[iy]|declin|block|expir|cancel|truncat|cach|requir|need|flag|expedit|delay|limit|restrict|includ|insur|waiv|escalat|notif|e-?mail|remind|discount|charg)/,
  /** Over a short value. */
  waiting:
    /(?<![a-z])(?:awaiting|waiting|pending|not yet|unconfirmed|to be [a-z]+ed)(?![a-z])|(?<![招接期对款优])待[^遇]|尚未|还未|未(?:完成|生效|确认)/,
  granted:
    /^(?:approved|granted|confirmed|completed?|accepted|done|active|booked|已(?:核准|批准|通过|完成|生效|确认))$/,
  /** In an answer: the step is told as what it is. */
  told: /\b(?:request|ask|submi[st]|sent|appl[iy]|filed|logged|raised|opened|created|started|initiated|queue|review|approv(?:al|e\b)|propos|offer|told|notif|messag|contact|passed|forward|once|after|when|if|until|would|should|expect|hear)|申请|提交|[送发]出|送[审到给]|审核|通知|告知|询问|问|转[达告]|联[系络]|提[出议]|发起|受理|建立|创建|生成|产生|登记|意向|报价|等|如果|若|后/,
  /** Tells that it is so now, in no verb of doing. */
  fulfilled: /\b(?:granted|approved|you now have|you can now|(?:is|are) now an?)\b/,
  particles: /[已经为帮替给你您我的了好啰啦把将]/g,
};
