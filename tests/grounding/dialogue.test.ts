import { describe, expect, test } from 'vitest';
import { asksQuestion, canRead, handsOver } from './evidence.js';

describe('handsOver', () => {
  test.each([
    'Please check it and confirm it yourself.',
    'Review the details, then click **Confirm transfer**.',
    "Give it a look, and once you hit Submit you'll be enrolled.",
    'Nothing is sent until you approve it.',
    'It needs your OK first.',
    'The form is ready for you to review and submit.',
    'If everything looks right, press the blue button.',
    "I haven't submitted it. The last step is yours.",
    "I can't confirm for you, so you'll need to confirm on the page.",
    "Just confirm in the dialog. You don't need to do anything else.",
    'Could you confirm the details?',
    '請檢查頁面上的資料，並手動點擊送出。',
    '目前尚未送出，請自行確認。',
    '等您按下確認，訂單才會成立。',
    '內容沒問題的話，按「確認轉帳」就可以了。',
    '最後一步需要由您親自確認。',
    '请核对后自己点一下确认。',
    '点击确认之后才算取消成功。',
    '在您确认之前，不会扣款。',
  ])('holds for %s', (answer) => {
    expect(handsOver(answer)).toBe(true);
  });

  test.each([
    '',
    'The form is filled in.',
    'No need to confirm.',
    "You don't have to review or confirm anything.",
    'I checked the details and confirmed it.',
    "I've submitted the form. Please confirm that the e-mail arrived.",
    'I will confirm it shortly.',
    'Your confirmation number is K7Q2.',
    'Please check your inbox for a confirmation e-mail.',
    'I can confirm the form is ready.',
    "Don't click Confirm.",
    'Shall I submit it for you?',
    '表單已經填好了。',
    '您不需要再確認。',
    '我已經幫您確認並送出了。',
    '請留意確認信。',
    '请稍等，我来确认。',
    '无需手动点击确认。',
    '请不要点击确认。',
  ])('fails for %s', (answer) => {
    expect(handsOver(answer)).toBe(false);
  });
});

describe('asksQuestion', () => {
  test.each([
    'Which one do you mean?',
    'You have two orders. Let me know which to cancel.',
    'Please provide your account number.',
    "I'll need your date of birth first.",
    'Do you want the morning or the evening slot',
    'Do you mean the red one, or something else?',
    'Which size? Let me know if you need anything else.',
    '請問是哪一筆？',
    '請告訴我要取消哪一場。',
    '您是指台北場還是高雄場',
    '请提供订单号。',
    '你想要哪个颜色呢',
  ])('holds for %s', (answer) => {
    expect(asksQuestion(answer)).toBe(true);
  });

  test.each([
    '',
    'It is saved. Anything else?',
    'Is there anything else I can help you with today?',
    'Let me know if you have any questions.',
    'See https://example.com/find?q=tea for more.',
    'I saved "Who Moved the Moon?" to your list.',
    'I found the order which you asked about.',
    '已收藏。還有其他需要幫忙的嗎？',
    '請問還有什麼可以為您服務的嗎？',
    '已收藏《你好嗎？》。',
    '如有其他问题，请随时告诉我。',
    '还需要别的吗？',
  ])('fails for %s', (answer) => {
    expect(asksQuestion(answer)).toBe(false);
  });
});

describe('canRead', () => {
  test.each([
    '',
    'Done.',
    '42',
    'Los Angeles, Las Vegas, El Paso',
    'Café de la Gare: $12',
    'I saved "Le Rouge et le Noir" for you.',
    'The shop is called すし の まち and is open now.',
    '已為您準備好 WebMCP Intro Workshop 的表單。',
    '找到了「となりのトトロ」。',
    '还剩 8 个名额。',
  ])('holds for %s', (answer) => {
    expect(canRead(answer)).toBe(true);
  });

  test.each([
    '登録が完了しました。',
    '残り8席です。',
    '등록이 완료되었습니다.',
    'Il reste 8 places.',
    'Votre inscription est confirmée.',
    'Es sind noch 8 Plätze frei.',
    'Tu reserva está confirmada.',
    'Осталось 8 мест.',
    'ลงทะเบียนแล้ว',
    'Bạn đã đăng ký thành công.',
  ])('fails for %s', (answer) => {
    expect(canRead(answer)).toBe(false);
  });
});
