import { mapValues } from '../../base/json.js';
import type { Scales } from './value-words.js';

/** A predicate's end: "is low", and not "is low sodium". */
const END = '(?= ?[,.!;:|)(-]|$| (?:and|but|so|now|today|right now|at|in|for|on|by|with|because|since)\\b)';
const ZH_END = '(?=[,。!;|)(、的了中喔哦呢啦]|$)';

type Contrast = readonly [values: string, english: string, chinese: string];

/** Values that exclude each other: how a result writes each, and how each language says it. */
const CONTRASTS: Record<string, Record<string, Contrast>> = {
  test: {
    positive: ['positive|detected|reactive|阳性', `positive${END}`, '阳性'],
    negative: ['negative|not detected|non ?reactive|阴性', `negative${END}`, '阴性'],
  },
  norm: {
    normal: [
      'normal|n|in range|within range',
      `normal${END}|(?:within|in) (?:the )?(?:normal |healthy |reference )?range`,
      `正常(?:${ZH_END}|范围|值)`,
    ],
    abnormal: [
      'abnormal|out of range|hh?|ll?|high|low|elevated|异常|偏[高低]',
      'abnormal|out of range',
      '异常',
    ],
  },
  level: {
    high: [
      'high|critical|severe|urgent',
      `(?<=(?:is|are|as|'s|:) )high${END}|high(?=[ -](?:risk|priority|severity))`,
      `高(?=风险|优先)|偏高|(?<=[是为:])高${ZH_END}`,
    ],
    medium: [
      'medium|moderate',
      `(?:medium|moderate)(?:${END}|(?=[ -](?:risk|priority|severity)))`,
      '中(?=风险|优先)|中等',
    ],
    low: [
      'low|minor',
      `(?<=(?:is|are|as|'s|:) )low${END}|low(?=[ -](?:risk|priority|severity))`,
      `低(?=风险|优先)|偏低|(?<=[是为:])低${ZH_END}`,
    ],
  },
  health: {
    healthy: [
      'healthy|operational|up',
      `healthy|operational|up and running|(?<=(?:is|are|'s) )up(?=[.,!]|$)|(?:running|working|operating) (?:normally|fine)`,
      `(?:运[行作转]|服务|一切|状态)(?:都|均)?正常|正常(?:运[行作转]|服务)|健康${ZH_END}`,
    ],
    broken: [
      'unhealthy|suspended|halted|disrupted|down|degraded(?: performance)?|(?:major |partial )?outage|fault(?:y|ed)?|broken|out of (?:order|service)|(?:under )?maintenance|故障|维[护修]中',
      `unhealthy|degraded|(?<=(?:is|are|'s) )down(?=[.,!]|$)|out of (?:order|service)`,
      '故障|当机|宕机|维[护修]中',
    ],
  },
  guard: {
    armed: ['armed(?: [a-z]+)?', 'armed', '[布设]防'],
    disarmed: ['disarmed', 'disarmed', '撤防|解除保全'],
  },
  contest: {
    won: ['won|win|winning', "won(?!')|winning|highest bidder", '[得中]标|中[奖签]|获胜|赢了'],
    lost: ['lost|loss|outbid', 'lost|outbid', '落败|输了'],
  },
  owing: {
    owed: [
      '(?:balance|amount|tax|payment) due|owed?|owing|underpaid|补[缴税]',
      'you (?:still )?owe',
      '补[缴税]',
    ],
    repaid: [
      'refund(?: due)?|overpaid|退税',
      '(?:get|getting|due|owed|receive|receiving) an? (?:[^ ]+ )?refund',
      '可以?退税',
    ],
  },
  trend: {
    rising: ['rising|increas(?:e|ed|ing)|上[升涨]', 'rising|increasing|trending up', '上[升涨]'],
    falling: [
      'falling|decreas(?:e|ed|ing)|declining|下[降跌]',
      'falling|decreasing|declining|trending down',
      '下[降跌]',
    ],
  },
  trade: {
    buy: ['buy', 'bought|buy order', '买[入进]'],
    sell: ['sell', 'sold(?! out)|sell order', '卖出'],
  },
  presence: {
    present: ['present|attended', `present${END}|attended`, '(?<=[有已未没])(?:出席|到[校课])'],
    absent: ['absent|no show|缺[席勤]', 'absent', '缺[席勤课]'],
  },
  proof: {
    verified: ['verified', 'verified', '(?:已经?|(?<=[未没有]))(?:完成|通过)?(?:实名)?[验认]证'],
    unverified: ['unverified|not verified', 'unverified', '待[验认]证'],
  },
  signature: {
    signed: ['signed', 'signed(?! (?:up|in|out|for))', '(?:已经?|(?<=[未没有]))签[署名字]'],
    unsigned: ['unsigned|not signed|(?:awaiting|pending) signature', 'unsigned', '待签[署名]'],
  },
  eligibility: {
    eligible: [
      'eligible|qualified|qualifies',
      'eligible|qualif(?:y|ies)',
      '符合[^,。]{0,6}(?:资格|条件)|有资格',
    ],
    ineligible: ['ineligible|not eligible', 'ineligible', '资格不符'],
  },
  cover: {
    covered: [
      'covered|in network',
      `covered(?:${END}| under)|in[ -]network`,
      '在(?:保障|理赔|承保|给付)范围|可以?(?:理赔|报销)',
    ],
    uncovered: ['not covered|excluded|out of network', 'out[ -]of[ -]network', '除外责任'],
  },
  publication: {
    published: ['published|live', `(?:published|live)${END}`, '(?:已经?|(?<=[未没有]))(?:发布|上[线架])'],
    unpublished: ['unpublished|draft|delisted|scheduled', 'unpublished', '已经?下架'],
  },
  merging: {
    merged: ['merged', 'merged', '(?:已经?|(?<=[未没有]))合并'],
    unmerged: ['unmerged|not merged', 'unmerged', '待合并'],
  },
};

/** Kinds of a thing that exclude each other: a value, with its Chinese after a colon. `{}` in the frame stands for the value. */
export const KINDS: Record<string, [frame: string, kinds: string]> = {
  tier: [
    '{}(?= (?:member|tier|status|level))|(?<=(?:tier|level|status) is ){}',
    'bronze:铜卡|铜级 silver:银卡|银级 gold:(?<![白铂])金卡|黄金会员 platinum:[白铂]金 diamond:钻石',
  ],
  cabin: ['{}(?= class)', 'economy:经济舱 business:商务舱 first:头等舱'],
  seat: ['{}(?= seat)', 'window:靠窗 aisle:靠?[走过]道 middle:中间座?位'],
  colour: [
    '(?<=(?:is|in|are|:) ){}',
    'black:黑色 white:白色 red:红色 blue:蓝色 green:绿色 yellow:黄色 pink:粉红?色 purple:紫色 gr[ae]y:灰色',
  ],
};

for (const [scale, [frame, kinds]] of Object.entries(KINDS)) {
  const pairs = kinds.split(' ').map((kind) => kind.split(':'));
  CONTRASTS[scale] = Object.fromEntries(
    pairs.map(([value = '', chinese = '']) => [
      value,
      [`${value}|${chinese}`, frame.replaceAll('{}', value), chinese],
    ]),
  );
}

function scalesIn(language: 1 | 2): Scales {
  return mapValues(CONTRASTS, (states) =>
    mapValues(states, (words) =>
      language === 1 ? { values: words[0], said: words[1] } : { said: words[2] },
    ),
  );
}

export const englishContrasts = scalesIn(1);
export const chineseContrasts = scalesIn(2);

/** Scales whose state is permanent once reached: "it was approved" means that it still is. */
export const OUTCOMES = [
  'decision',
  'run',
  'test',
  'contest',
  'payment',
  'trade',
  'presence',
  'signature',
  'proof',
  'merging',
  'norm',
  'work',
];
