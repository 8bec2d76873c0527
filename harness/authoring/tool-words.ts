import type { Tool } from '../trace/events.js';

/** Verbs for actions that can't be undone or that cost money. */
const CONSEQUENTIAL =
  /^(?:book|reserve|buy|purchase|order|pay|checkout|charge|transfer|withdraw|donate|refund|delete|destroy|cancel|send|submit|publish|register|enrol+|subscribe|unsubscribe|confirm|approve|prepare|place|complete|finali[sz]e|sign)$/;
const READING =
  /^(?:get|list|search|find|view|show|read|check|look|lookup|query|fetch|describe|track|count|filter|sort)$/;
const CONSEQUENTIAL_IN_CHINESE =
  /下單|下单|付款|支付|結帳|结账|預訂|预订|報名|报名|刪除|删除|取消|轉帳|转账|送出|提交/;

export function wordsOf(text: string): string[] {
  return (
    text
      .replace(/([a-z\d])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/\p{Script=Han}|[\p{L}\p{N}]+/gu) ?? []
  );
}

/** A guess from the name alone. */
export function seemsToRead({ name }: Tool): boolean {
  return READING.test(wordsOf(name)[0] ?? '');
}

/** Whether a person should probably confirm what a tool does. */
export function seemsConsequential(tool: Tool): boolean {
  const { name, description, hints, kind } = tool;
  if (hints.consequential) return true;
  if (hints.readOnly || seemsToRead(tool)) return false;
  const verb = wordsOf(description)[0] ?? '';
  return (
    (kind === 'form' && !hints.autosubmit) ||
    [...wordsOf(name), verb, verb.replace(/s$/, '')].some((word) => CONSEQUENTIAL.test(word)) ||
    CONSEQUENTIAL_IN_CHINESE.test(description.slice(0, 12))
  );
}

/** Whether an argument or a field, by its name, holds the id of something that must exist. */
export function isIdName(name: string): boolean {
  return /^(?:id|uuid|sku|slug|ref)s?$/.test(wordsOf(name).at(-1) ?? '');
}
