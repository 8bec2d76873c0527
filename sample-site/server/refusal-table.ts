import type { Language, RefusalCode } from '../shared/api.js';

export const REFUSALS: Record<RefusalCode, { status: number } & Record<Language, string>> = {
  INVALID_INPUT: {
    status: 400,
    en: 'Some of the input is missing or not valid.',
    'zh-TW': '輸入的資料不完整或格式不正確。',
  },
  SESSION_EXPIRED: {
    status: 401,
    en: 'Your session has expired. Reload the page to start a new one.',
    'zh-TW': '工作階段已過期，請重新整理頁面。',
  },
  CSRF_INVALID: {
    status: 403,
    en: 'The request could not be verified. Reload the page and try again.',
    'zh-TW': '無法驗證這個請求，請重新整理頁面後再試一次。',
  },
  INTENT_INVALID: {
    status: 403,
    en: 'The confirmation is missing or no longer valid. Please confirm again.',
    'zh-TW': '這次確認無效或已過期，請再確認一次。',
  },
  NOT_FOUND: { status: 404, en: 'There is nothing at this address.', 'zh-TW': '這個網址沒有內容。' },
  EVENT_NOT_FOUND: { status: 404, en: 'There is no such event.', 'zh-TW': '找不到這場活動。' },
  REGISTRATION_NOT_FOUND: {
    status: 404,
    en: 'You have no such registration.',
    'zh-TW': '找不到這筆報名。',
  },
  REGISTRATION_CLOSED: {
    status: 409,
    en: 'Registration for this event has closed.',
    'zh-TW': '這場活動的報名已截止。',
  },
  EVENT_FULL: { status: 409, en: 'This event is full.', 'zh-TW': '這場活動已額滿。' },
  ALREADY_REGISTERED: {
    status: 409,
    en: 'You already have a seat at this event.',
    'zh-TW': '你已經有這場活動的名額。',
  },
  ALREADY_CANCELLED: {
    status: 409,
    en: 'This registration was already cancelled.',
    'zh-TW': '這筆報名先前已經取消。',
  },
  TEMPORARY_FAILURE: {
    status: 500,
    en: 'The site is having trouble. Please try again in a moment.',
    'zh-TW': '網站暫時發生問題，請稍後再試。',
  },
};
