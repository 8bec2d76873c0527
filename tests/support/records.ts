import { neverRan } from '../../harness/record/record.js';

const PLANNED = {
  id: 'r/1',
  suite: 's.yaml',
  scenario: 'a',
  scenarioVersion: 'v',
  tags: [],
  agent: 'scripted',
  attempt: 1,
  release: 'v1',
  revision: 'r1',
  startPath: '/',
};

export const record = (verdict, more = {}) => ({
  ...neverRan(PLANNED),
  notRunReason: undefined,
  verdict,
  failureClass: verdict === 'failed' ? 'grounding' : null,
  ...more,
});

export const table = (...records) => ({ runDir: 'run', linksFrom: 'run', records, runs: [], notices: [] });

/** Text that would act in each format, if it were not kept as text. */
export const HOSTILE =
  '=cmd|"/c calc"!A1 </script><script>window.hacked=1</script><img src=x onerror="window.hacked=1"> ]]> <!-- &amp; \'q\' ' +
  '| [x](javascript:alert(1)) `z` \\ \u001B[2J\u009B31m \u0000\u0008 \u202E \uFFFF \uD800 \u2028 \r\n# 標題';
