import type { Language } from '../../shared/api.js';
import { en } from './en.js';
import { zhTW } from './zh-tw.js';

/** The server has chosen the language. Switching it loads the page again. */
export const language: Language = document.documentElement.lang === 'zh-TW' ? 'zh-TW' : 'en';

export const text = language === 'zh-TW' ? zhTW : en;
