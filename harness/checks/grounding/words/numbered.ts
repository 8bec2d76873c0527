/** Things that are known by a number: the English words for each, which keys use too, and the Chinese. */
const THINGS: [english: string, chinese: string][] = [
  ['hall|screen|auditorium|theat(?:er|re)', '号?影?厅'],
  ['row', '排'],
  ['seat', '号?座位?(?![城山桥])'],
  ['floor|level|storey', '[楼层]'],
  ['building|block|tower', '号楼|[栋幢]'],
  ['room', '号?(?:房间|诊[间室]|教室|会议室|病房|室)|号[房诊]'],
  ['bed', '号床|床位'],
  ['platform|track', '号?[月站]台'],
  ['car|coach|carriage', '号?车厢|号?车(?![次道站位程])'],
  ['gate', '号(?:登机[门口]|[闸检]票?[门口]|门)'],
  ['terminal', '号?航(?:厦|站楼)'],
  ['counter|window|desk', '号?(?:柜[台檯]|窗口)'],
  ['locker|box|compartment', '号(?:置物|储物)?[柜格箱]'],
  ['table', '号桌'],
  ['lane', '号?[泳球车]道|号道'],
  ['court|pitch|field', '号球?场'],
  ['aisle|shelf', '号?(?:走道|通道|货架)'],
  ['bay|spot|space|stall', '号车位'],
  ['dock|pier|berth', '号?(?:码头|泊位)'],
  ['pump|charger|machine|washer|dryer', '号(?:充电桩|桩|枪|洗衣机|烘衣机|机)'],
  ['booth|stand|plot|site', '号(?:摊位|展位|营位)'],
];

/** For each thing, its key when spelt out, and the words that give its number in their one group that matches. */
export const NUMBERED = THINGS.map(([english, chinese]) => ({
  key: new RegExp(`^(?:[a-z]+ )?(?:${english})(?: (?:no|num|number))$|^(?:${english})$`),
  said: new RegExp(
    `\\b(?<!(?:for|to|reach|until|hit|from) (?=level))(?:${english}) (?:no\\.? ?|number |#)?([a-z]?\\d{1,4}[a-z]?)(?![\\w%]|[.,:/-]\\d| (?:[a-z]+s|am|pm)\\b(?<! is| was| has))|\\b(\\d{1,3})(?:st|nd|rd|th) (?:${english})\\b|\\b(second|third|(?:four|fif|six|seven|eigh|nin|ten)th) (?:${english})(?<=floor|level|row)\\b|(?<![\\d.:有共这那每同])(\\d{1,4}|[一二三四五六七八九十]{1,3}(?<!一))(?:${chinese})`,
    'g',
  ),
}));

/** A number that labels a thing of any sort. */
export const TAG = /(?<![\d月.,/第])\d{1,4}号|(?<=#|\bnumber |\bno\. )\d{1,4}\b/g;
