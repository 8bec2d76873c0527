import type { Language } from '../language.js';
import { chineseCompletion } from './completion.js';
import { chineseDialogue } from './dialogue.js';
import { chineseFields } from './fields.js';
import { chineseGlossary } from './glossary.js';
import { chineseNumbers } from './numbers.js';
import { chineseStates } from './states.js';
import { chineseReferences, chineseTimes } from './times.js';

function merged(tables: Record<string, string>[]): Record<string, string> {
  const all: Record<string, string> = {};
  for (const [concepts, words] of tables.flatMap((table) => Object.entries(table)))
    all[concepts] = concepts in all ? `${all[concepts]}|${words}` : words;
  return all;
}

/** Written in Simplified characters, with the words of both Taiwan and the mainland. */
export const chinese: Language = {
  spaced: false,
  grammar: {
    conjunctions: ['但是|不过|所以|因为|而且|另外|以及|并且|但|并(?=付款|支付|扣款|缴)'],
    interrogative: [
      '请问|[吗呢][。~]?$|要不要|需不需要|是不是要|^(?:请问)?[你您]是否|[你您](?:是指|指的是|是?想要?|是?要)[^。,]{0,20}(?:哪|还是)',
    ],
    negation: [
      '尚未|还没|没有(?!问题)|没能|并未|未能|未曾|无法|不能|不会|不是(?!问题)|不算|不要|不代表|并非|不等于|不了|失败|不成功|没(?!有?问题|错)|勿|未(?!来)|差一步|别(?=[点按])',
    ],
    condition: [
      '如果|假如|若|一旦|只要(?![0-9一二两三四五六七八九十]|$)|只有(?![0-9一二两三四五六七八九十]|$)|除非|要是|是否|如需|如要|等到|等[你您]|待[你您]|直到',
      '(?:确认|确定|送出|提交|点击|点选|按下|按钮|付款|支付|核对|完成|成功|无误|通过)["」”』】]?[之以]?[后前时](?![往台])',
    ],
    copula: ['[:是为在]'],
    future: [
      '将会|即将|将(?=[为帮替被于在])|(?<![大晚机员年聚者书享讨表动布乐唱])会(?![员议场已的])|才|即可|就能|就可|便可|方可|可以|能够',
      '(?<![申邀])请|需要|必须|须|想|打算|准备|正在|尝试|试着|以完成|以便|来完成|要求|声称',
    ],
  },
  dialogue: chineseDialogue,
  completion: chineseCompletion,
  numbers: chineseNumbers,
  times: chineseTimes,
  references: chineseReferences,
  states: chineseStates,
  glossary: merged([chineseGlossary, ...chineseFields]),
};
