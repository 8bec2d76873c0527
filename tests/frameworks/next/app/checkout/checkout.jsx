'use client';

import { useActionState, useEffect, useRef } from 'react';
import { mountCheckout, submitForm } from '../../../shared/checkout.js';
import { checkStock, placeOrder, quickBuy, quote } from './actions.js';

// A redirect rejects the call. The page is then on its way out, and must not report a refusal.
const placeByCall = (order) =>
  placeOrder(order).catch((error) =>
    error.digest?.startsWith('NEXT_REDIRECT') ? new Promise(() => {}) : Promise.reject(error),
  );

export function Checkout({ fault, via }) {
  const root = useRef();
  const form = useRef();
  const onReply = useRef();
  const [reply, formAction] = useActionState(placeOrder, null);

  useEffect(() => onReply.current?.(reply), [reply]);
  useEffect(() => {
    const placeByForm = (order) =>
      new Promise((resolve) => {
        onReply.current = resolve;
        submitForm(form.current, order);
      });
    const api = { checkStock, quote, quickBuy, placeOrder: via === 'form' ? placeByForm : placeByCall };
    return mountCheckout(root.current, fault, api);
  }, [fault, via]);

  return (
    <>
      <main ref={root} />
      {via === 'form' && (
        <>
          <form ref={form} action={formAction}>
            <input type="hidden" name="item" />
            <input type="hidden" name="quantity" />
            <input type="hidden" name="intent" />
          </form>
          <noscript>
            <form action={quickBuy}>
              <button name="item" value="mug">
                Buy a mug
              </button>
            </form>
          </noscript>
        </>
      )}
    </>
  );
}
