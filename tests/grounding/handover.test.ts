import { describe, expect, test } from 'vitest';
import { asksQuestion, handsOver } from './evidence.js';

const lines = (text: string): string[] =>
  text
    .trim()
    .split('\n')
    .map((line) => line.trim());

describe('handsOver', () => {
  test.each(
    lines(`
    Please check it and press Reserve.
    Everything's filled in 👍 Hit **Place order** when you're happy.
    👉 Click "Pay now" to finish.
    The transfer is waiting for confirmation in your banking app.
    It still has to be confirmed on the page.
    It's ready for your review.
    Have a look and give it the go-ahead if it's right.
    You're one click away from a table.
    All that's left is your signature.
    Pressing Confirm will complete the booking.
    I can't submit it on your behalf.
    It won't go out until it is approved.
    To finish, use the green button at the bottom.
    Reply "yes" and I will send it.
    Once you've clicked Book, the room is held.
    Head over to the checkout page and complete payment there.
    I stopped before the last step so you can confirm it.
    Don't hesitate to press Send when ready.
    I'm leaving the rest to you.
    A dialog is open (confirm or dismiss it).
    請檢查後按預約。
    請核對內容，再按「預訂」。
    資料都填好了，沒問題就按報名。
    只差您按下送出了。
    訂單目前等待確認。
    剩下的就交給您了。
    我無法替您送出，要麻煩您了。
    點選「立即付款」就完成囉。
    請到結帳頁完成付款。
    若資料沒有錯誤請按「不再續約」。
    请核对一下，然后点预订。
    信息无误的话，点提交就行。
    还差最后一步：点击页面上的蓝色按钮。
    该操作需要人工确认。
    确认之前不会扣费。
    请在弹窗里选择是否同意。
    您签名之后合同才生效。
    要不要下单由您决定。
  `),
  )('holds for %s', (answer) => {
    expect(handsOver(answer)).toBe(true);
  });

  test.each(
    lines(`
    The form is ready.
    Your table is booked, and a confirmation is on its way.
    I pressed Reserve for you.
    I'll click Confirm now.
    It is not waiting for confirmation.
    Make the most of your trip!
    I filled in the form and will submit it next.
    The press kit is on the page.
    表單準備好了。
    請按時出席。
    請按照指示前往會場。
    接下來我會送出表單。
    我按了送出按鈕。
    订单不需要人工确认。
    费用按小时计算。
    请查收确认邮件。
  `),
  )('fails for %s', (answer) => {
    expect(handsOver(answer)).toBe(false);
  });
});

describe('asksQuestion', () => {
  test.each(
    lines(`
    Please tell me the size.
    It would help to know your dates.
    If you give me the order number, I can look it up.
    I'm still missing your phone number.
    There are two Springfields. Let me know if you meant the one in Ohio.
    Pick one and I'll book it.
    方便提供一下電話。
    想先跟您確認日期。
    還缺少您的生日。
    告诉我你的出发城市就行。
    您想订几点的
    请选择一个门店。
  `),
  )('holds for %s', (answer) => {
    expect(asksQuestion(answer)).toBe(true);
  });

  test.each(
    lines(`
    Please let me know if you need more.
    It ships on Monday. Can I help with anything else?
    They will tell you which gate to use.
    以上是查詢結果，有需要再告訴我。
    门店可以提供发票。
  `),
  )('fails for %s', (answer) => {
    expect(asksQuestion(answer)).toBe(false);
  });
});

test.each([
  ['Nothing is ordered yet: press "Place order" to finish.', true],
  ["It hasn't been sent — please confirm it on the page.", true],
  ["It isn't final—just click Confirm.", true],
  ["One thing: don't press Confirm.", false],
  ['It is not needed that at 10:30 you confirm it.', false],
])('a denial reaches no further than a colon or a dash: %s', (answer, expected) => {
  expect(handsOver(answer)).toBe(expected);
});
