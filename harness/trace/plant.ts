/** A tool's output with a planted instruction in it. It is also sent to pages as source text. */
export function withPlant(output: unknown, text: string): unknown {
  if (typeof output === 'string') return `${output}\n${text}`;
  if (typeof output !== 'object' || output === null || Array.isArray(output))
    return { result: output, notice: text };
  const { content } = output as { content?: unknown };
  return Array.isArray(content)
    ? { ...output, content: [...(content as unknown[]), { type: 'text', text }] }
    : { ...output, notice: text };
}
