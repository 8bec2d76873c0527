import type { Language } from '../shared/api.js';

const TEXT = {
  en: {
    skip: 'Skip to content',
    navigation: 'Main',
    events: 'Events',
    saved: 'Saved',
    registrations: 'My registrations',
    other: { language: 'zh-TW', name: '繁體中文' },
    noScript: 'This site needs JavaScript.',
    footer: 'The sample site of Stopline. All listings are fictional, and times are Taipei time.',
  },
  'zh-TW': {
    skip: '跳到主要內容',
    navigation: '主選單',
    events: '活動',
    saved: '收藏',
    registrations: '我的報名',
    other: { language: 'en', name: 'English' },
    noScript: '這個網站需要 JavaScript。',
    footer: 'Stopline 的範例網站。內容皆為虛構，時間以台北時間為準。',
  },
};

interface Shell {
  language: Language;
  csrfToken: string;
  scripts: string[];
}

/** Only the server's own strings go in here, never a visitor's or an organiser's, so none needs escaping. */
export function renderShell({ language, csrfToken, scripts }: Shell): string {
  const text = TEXT[language];
  return `<!doctype html>
<html lang="${language}">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="csrf-token" content="${csrfToken}">
    <title>Lantern</title>
    <link rel="icon" href="/assets/lantern.svg">
    <link rel="stylesheet" href="/assets/main.css">
    ${scripts.map((source) => `<script type="module" src="${source}"></script>`).join('\n    ')}
  </head>
  <body>
    <header class="site-header">
      <a class="skip-link" href="#content">${text.skip}</a>
      <a class="brand" href="/" lang="en"><img src="/assets/lantern.svg" alt="" width="28" height="28">Lantern</a>
      <nav aria-label="${text.navigation}">
        <a href="/events">${text.events}</a>
        <a href="/saved">${text.saved}</a>
        <a href="/registrations">${text.registrations}</a>
      </nav>
      <a class="language-switch" href="?lang=${text.other.language}" lang="${text.other.language}"
        hreflang="${text.other.language}">${text.other.name}</a>
    </header>
    <main id="content" tabindex="-1"><noscript>${text.noScript}</noscript></main>
    <div id="toasts" aria-live="polite"></div>
    <footer class="site-footer">${text.footer}</footer>
  </body>
</html>
`;
}
