import { lostEvidence } from '../../report/compare/compare.js';
import { COMPARISON_FORMATS } from '../../report/compare/formats.js';
import { compareStored } from '../../report/compare/stored.js';
import { isUntrusted } from '../../store/layout.js';
import { EXIT } from '../exit.js';

interface CompareFlags {
  format: keyof typeof COMPARISON_FORMATS;
  json?: boolean;
  out: string;
}

export function compare(before: string, after: string, { format, json, out }: CompareFlags): number {
  const { comparison, notices } = compareStored(out, before, after);
  process.stdout.write(COMPARISON_FORMATS[json ? 'json' : format](comparison, notices));
  if (comparison.broke.length > 0) return EXIT.failed;
  // Missing or edited results can't prove that nothing broke.
  return lostEvidence(comparison) || notices.some(isUntrusted) ? EXIT.environment : EXIT.ok;
}
