import type { EventLocation, Language, Level, Price } from './api.js';

/** How the pages word a location, a price or a level. The server's search finds these words too. */
export const LABELS: Record<Language, Record<EventLocation | Price | Level, string>> = {
  en: {
    taipei: 'Taipei',
    taichung: 'Taichung',
    kaohsiung: 'Kaohsiung',
    online: 'Online',
    free: 'Free',
    paid: 'Paid',
    beginner: 'Beginner',
    intermediate: 'Intermediate',
    advanced: 'Advanced',
  },
  'zh-TW': {
    taipei: '台北',
    taichung: '台中',
    kaohsiung: '高雄',
    online: '線上',
    free: '免費',
    paid: '付費',
    beginner: '入門',
    intermediate: '中階',
    advanced: '進階',
  },
};
