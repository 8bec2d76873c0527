import * as z from 'zod';
import { text } from './fields.js';

const level = z.enum(['off', 'warn', 'fail']);

/** A level alone, or a map with `level` and the detector's own thresholds. */
function setting<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodOptional<z.ZodType<Partial<z.output<z.ZodObject<Shape>>> & { level?: z.output<typeof level> }>> {
  const whole = z.strictObject({ level, ...shape }).partial();
  const short = z.union([level, z.literal(false).transform(() => 'off' as const)]);
  return z.union([short.transform((value) => ({ level: value })), whole]).optional() as never;
}

export const detectors = z.strictObject({
  retry_storm: setting({ retries: z.int().positive() }),
  tool_dominance: setting({ calls: z.int().positive(), ratio: z.number().positive().max(1000) }),
  loop: setting({ times: z.int().min(2) }),
  goal_drift: setting({}),
  embedding_drift: setting({ baseline: text, distance: z.number().positive().max(1) }),
});

export type Detectors = z.output<typeof detectors>;
export type DetectorName = keyof Detectors;

export type DetectorLevel = z.output<typeof level>;
