/** Chromium reads only the last `--disable-features`, so Playwright's own are repeated here. A test compares the two. */
const PLAYWRIGHTS = [
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsUpgrades',
  'HttpsFirstBalancedModeAutoEnable',
  'LensOverlay',
  'MediaRouter',
  'PaintHolding',
  'SuppressFullscreenFromUnfocusedView',
  'ThirdPartyStoragePartitioning',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'TcpPortRandomizationWin',
  'OptimizationHints',
  'NetworkTimeServiceQuerying',
  'AimEnabled',
  'PreconnectToSearch',
  'msForceBrowserSignIn',
  'msEdgeUpdateLaunchServicesPreferredVersion',
];

/** A full Chromium otherwise starts two renderers for each window, to draw the address bar's suggestions. */
export const WITHOUT_UNUSED_FEATURES = `--disable-features=${[...PLAYWRIGHTS, 'WebUIOmniboxPopup', 'WebUIOmniboxAimPopup'].join(',')}`;
