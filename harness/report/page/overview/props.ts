import type { ReleaseView } from '../../formats/html/page-data.js';
import type { Route } from '../route.js';

/** What each part of the overview is given. */
export interface Props {
  release: ReleaseView;
  route: Route;
}
