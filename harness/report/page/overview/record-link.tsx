import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { addressOf, type Route } from '../route.js';

interface Props {
  id: string | undefined;
  /** Names this link among all on the page. */
  at: string;
  route: Route;
  kind?: string;
  children: ComponentChildren;
}

/** A link to a record. When the reader comes back from that record, it is in view and has the focus. */
export function RecordLink({ id, at, route, kind = '', children }: Props): VNode {
  const link = useRef<HTMLAnchorElement>(null);
  useLayoutEffect(() => {
    if (route.at !== at) return;
    link.current?.closest('details')?.setAttribute('open', '');
    link.current?.scrollIntoView({ block: 'center' });
    link.current?.focus({ preventScroll: true });
  }, []);
  const keepPlace = (): void => history.replaceState(null, '', addressOf({ ...route, at }));
  return (
    <a ref={link} class={kind} href={addressOf({ ...route, at, record: id })} onClick={keepPlace}>
      {children}
    </a>
  );
}
