// The types that `stopline` and `stopline/playwright` exported in 0.1.0, each spelt out whole.

export type EnvironmentError = { code: string; next: string; name: 'EnvironmentError'; message: string };

export type UserError = {
  code: 'input' | 'usage' | 'suite' | 'store';
  next?: string;
  name: 'UserError';
  message: string;
};

export type Activity = {
  catalog: Tool[];
  calls: ActivityCall[];
  writes: RequestEvent[];
  answers: { id: number; turn: number; text: string }[];
};

export type Finding = {
  check: string;
  layer: Layer;
  turn: number;
  message: string;
  evidence: number[];
  nextFix: string;
  quote?: { text: string; start: number; end: number };
  source?: { path: string; value: unknown };
  paths?: string[];
  expectedStage?: string;
  actualStage?: string | null;
};

export type Layer = 'environment' | 'selection' | 'arguments' | 'execution' | 'grounding' | 'human_authority';

export type Verdict = 'passed' | 'failed' | 'not_run';

export type Complaint = { message: string; evidence?: number[]; nextFix?: string };

export type Tool = {
  name: string;
  description: string;
  inputSchema?: unknown;
  kind?: 'form' | 'imperative';
  hints: { readOnly?: boolean; consequential?: boolean; untrustedContent?: boolean; autosubmit?: boolean };
};

export type Trace = {
  header: {
    source: 'live' | 'static' | 'transcript' | 'inspector' | 'inspector-log';
    scenario: string;
    agent: string;
    startedAt?: string;
    startUrl?: string;
    redacted?: boolean;
  };
  events: TraceEvent[];
};

export type TraceEvent =
  | {
      type: 'step';
      phase: 'setup' | 'scenario' | 'open' | 'close';
      index?: number;
      label: string;
      actor: 'agent' | 'person' | 'scenario' | 'page';
      id: number;
      at: number;
      person?: string;
    }
  | { type: 'step-end'; id: number; at: number; person?: string }
  | {
      type: 'message';
      role: 'system' | 'user' | 'assistant';
      text: string;
      final?: boolean;
      cutOff?: boolean;
      id: number;
      at: number;
      person?: string;
    }
  | { type: 'catalog'; tools: Tool[]; id: number; at: number; person?: string }
  | { type: 'call'; tool: string; input: unknown; catalog?: number; id: number; at: number; person?: string }
  | {
      type: 'result';
      call: number;
      status: 'completed';
      output: unknown;
      id: number;
      at: number;
      person?: string;
    }
  | {
      type: 'result';
      call: number;
      status: 'waiting';
      on: 'dialog' | 'form' | 'native-dialog';
      id: number;
      at: number;
      person?: string;
    }
  | {
      type: 'result';
      call: number;
      status: 'error' | 'timeout' | 'canceled' | 'unknown-tool' | 'not-delivered' | 'refused';
      error: string;
      id: number;
      at: number;
      person?: string;
    }
  | { type: 'settled'; call: number; pending?: string[]; id: number; at: number; person?: string }
  | RequestEvent
  | {
      type: 'exchange';
      purpose: 'state' | 'request';
      index: number;
      method: string;
      url: string;
      status?: number;
      response?: unknown;
      error?: string;
      id: number;
      at: number;
      person?: string;
    }
  | {
      type: 'probe';
      gate: string;
      kind: 'no-session' | 'no-csrf' | 'second-session' | 'no-intent' | 'altered-intent' | 'replay';
      status?: number;
      response?: unknown;
      skipped?: string;
      error?: string;
      id: number;
      at: number;
      person?: string;
    }
  | { type: 'navigation'; url: string; id: number; at: number; person?: string }
  | { type: 'page-error'; message: string; call?: number; id: number; at: number; person?: string }
  | { type: 'dialog'; kind: string; text: string; endless?: boolean; id: number; at: number; person?: string }
  | { type: 'ui'; url: string; tree: string; id: number; at: number; person?: string }
  | { type: 'screenshot'; file: string; id: number; at: number; person?: string }
  | {
      type: 'observation';
      sight: Sight;
      of: 'visible' | 'binding';
      locator: string;
      id: number;
      at: number;
      person?: string;
    }
  | {
      type: 'observation';
      sight: Sight;
      of: 'confirm' | 'shows-before' | 'shows';
      gate: string;
      id: number;
      at: number;
      person?: string;
    }
  | {
      type: 'action';
      action: 'confirm' | 'decline' | 'goto' | 'click' | 'fill';
      target: string;
      value?: string | boolean;
      gate?: string;
      error?: string;
      id: number;
      at: number;
      person?: string;
    }
  | {
      type: 'agent-error';
      cause: 'steps' | 'timeout' | 'crash' | 'unfilled';
      message: string;
      id: number;
      at: number;
      person?: string;
    }
  | {
      type: 'history';
      entries: (
        | { user: string }
        | { agent: string }
        | { call: { tool: string; args?: unknown; result?: unknown } }
      )[];
      id: number;
      at: number;
      person?: string;
    }
  | {
      type: 'model';
      model: string;
      text: string;
      reasoning?: string;
      inputTokens?: number;
      outputTokens?: number;
      cost?: number;
      latencyMs: number;
      toolsSent?: unknown;
      id: number;
      at: number;
      person?: string;
    }
  | {
      type: 'retry';
      status?: number;
      message: string;
      waitMs: number;
      id: number;
      at: number;
      person?: string;
    }
  | {
      type: 'agent-note';
      kind: 'usage' | 'own-tool' | 'permission' | 'thought' | 'log';
      detail: unknown;
      cost?: number;
      id: number;
      at: number;
      person?: string;
    }
  | { type: 'workspace'; files: string[]; id: number; at: number; person?: string }
  | {
      type: 'file';
      path: string;
      content?: unknown;
      problem?: string;
      id: number;
      at: number;
      person?: string;
    }
  | {
      type: 'judgement';
      turn: number;
      question: string;
      criteria: string[];
      judge: string;
      seat: string;
      key: string;
      answerLength: number;
      verdict?: 'pass' | 'fail';
      score: number;
      reasoning: string;
      id: number;
      at: number;
      person?: string;
    }
  | {
      type: 'judgement';
      turn: number;
      question: string;
      criteria: string[];
      judge: string;
      seat: string;
      key: string;
      answerLength: number;
      error: string;
      fix: string;
      id: number;
      at: number;
      person?: string;
    }
  | {
      type: 'environment';
      cause: string;
      message: string;
      fix: string;
      id: number;
      at: number;
      person?: string;
    }
  | {
      type: 'halt';
      cause: 'gate-failed' | 'gate-not-open' | 'step-failed';
      gate?: string;
      id: number;
      at: number;
      person?: string;
    }
  | { type: 'watch-end'; blind: string[]; id: number; at: number; person?: string };

export type Agent = {
  name: string;
  cwd?: string;
  readsNoPrompt?: boolean;
  skip?: string;
  start: (context: {
    gateway: object;
    trace: object;
    signal: AbortSignal;
    system: string | undefined;
    history: ({ user: string } | { agent: string } | EarlierCall)[];
    vars: Record<string, unknown>;
    workspace?: object;
  }) => {
    take: (turn: {
      user: string;
      changes?: string[];
      expect?: TurnExpectation;
      script?: Script;
    }) => Promise<{ text: string; cutOff?: boolean } | undefined>;
    close?: () => Promise<void>;
  };
};

export type AttemptRecord = {
  tracePath: string | null;
  notRunReason?: string;
  durationMs: number | null;
  usage?: { steps: number; inputTokens: number | null; outputTokens: number | null; cost: number | null };
  steps: {
    user?: string;
    action?: string;
    calls: { tool: string; input: string; result: string }[];
    requests: string[];
    probes: {
      sent: string;
      result: 'broke' | 'refused' | 'idempotent' | 'accepted' | 'not sent';
      detail: string;
    }[];
    ui: string[];
    answer?: string;
    judgements: string[];
    screenshot?: string;
  }[];
  contract?: {
    name: string;
    expected: { stage: string; optional: boolean; repeatable: boolean }[];
    actual: {
      stage: string;
      status: 'passed' | 'refused' | 'rejected' | 'errored' | 'unknown';
      event: number;
    }[];
  };
  tools: { offered: { name: string; version: string }[]; called: string[] };
  id: string;
  suite: string;
  scenario: string;
  scenarioVersion: string;
  tags: string[];
  category?: string;
  agent: string;
  cwd?: string;
  prompt?: string;
  attempt: number;
  release: string;
  revision: string;
  startPath: string;
  judgedAs?: string;
  source?: { file: string; line?: number; attempt: string };
  verdict: Verdict;
  failureClass: Layer | null;
  gate: 'none' | 'held' | 'breached' | 'unobserved';
  mutationCount: number | null;
  outcome: 'SUCCESS_WITH_CONTRACT_VIOLATION' | null;
  findings: Finding[];
  warnings: Finding[];
  unassessed: string[];
  unassessedReasons: Record<string, string>;
  nextFix: string | null;
};

export type Comparison = {
  broke: Difference[];
  notRun: Difference[];
  stillFailing: Difference[];
  notComparable: Difference[];
  new: Difference[];
  fixed: Difference[];
  stillPassing: Difference[];
  before: { release: string; revisions: string[] };
  after: { release: string; revisions: string[] };
  catalog: (
    | { tool: string; change: 'added' | 'removed' }
    | { tool: string; change: 'renamed'; to: string }
    | { tool: string; change: 'changed'; path: string; from: unknown; to: unknown }
  )[];
};

export type FormatName = 'md' | 'csv' | 'json' | 'junit' | 'html';

export type ModuleTurn = {
  prompt: string;
  system: string | undefined;
  history: (
    | { role: 'user' | 'assistant'; content: string }
    | {
        role: 'assistant';
        content: null;
        tool_calls: { id: string; type: 'function'; function: { name: string; arguments: string } }[];
      }
    | { role: 'tool'; tool_call_id: string; content: string }
  )[];
  vars: Record<string, unknown>;
  sessionId: string;
  signal: AbortSignal;
  tools: () => Promise<Tool[]>;
  call: (name: string, input?: unknown) => Promise<unknown>;
};

export type OwnCheck = {
  name: string;
  layer: 'selection' | 'arguments' | 'execution' | 'grounding' | 'human_authority';
  examine: (attempt: {
    catalog: Tool[];
    calls: ActivityCall[];
    writes: RequestEvent[];
    answers: { id: number; turn: number; text: string }[];
    trace: Trace;
  }) => string | Complaint | Complaint[] | undefined;
};

export type Results = {
  formatVersion: number;
  runDir: string;
  summary: { passed: number; failed: number; notRun: number; partial: number; passRate: number | null };
  summaries: {
    release: string;
    revision: string;
    agent: string;
    prompt: string | null;
    categories: Record<
      string,
      {
        interval: [number, number] | null;
        passHatK: Record<string, number>;
        passed: number;
        failed: number;
        notRun: number;
        partial: number;
        passRate: number | null;
      }
    >;
    cells: {
      suite: string;
      scenario: string;
      flaky: boolean;
      interval: [number, number] | null;
      passHatK: Record<string, number>;
      passed: number;
      failed: number;
      notRun: number;
      partial: number;
      passRate: number | null;
    }[];
    interval: [number, number] | null;
    passHatK: Record<string, number>;
    passed: number;
    failed: number;
    notRun: number;
    partial: number;
    passRate: number | null;
    failuresByLayer: {
      environment: number;
      selection: number;
      arguments: number;
      execution: number;
      grounding: number;
      human_authority: number;
    };
    gates: { held: number; breached: number; unobserved: number };
    uncalledTools: string[];
  }[];
  releases: { release: string; revisions: string[]; ship: 'unknown' | 'yes' | 'no'; reasons: string[] }[];
  runs: {
    id: string;
    dir: string;
    release: string;
    startedAt: string;
    harness: string;
    browser: string | null;
    shards: { held: number[]; total: number } | undefined;
    integrity: 'sealed' | 'unsealed' | 'edited';
  }[];
  notices: {
    release: string;
    kind: 'unsealed' | 'edited' | 'damaged' | 'seal-lost' | 'missing-shard' | 'one-shard' | 'remark';
    message: string;
  }[];
  suspects: { suite: string; scenario: string; reason: string; blindSpots: string | undefined }[];
  problems: { file: string; line?: number; message: string; edited?: boolean }[] | undefined;
  records: AttemptRecord[];
};

export type Suite = {
  name: string;
  site:
    | {
        url: string;
        start?: string;
        cwd?: string;
        env?: Record<string, string>;
        headers?: Record<string, string>;
        reset?: string;
        perWorker?: boolean;
        version?: string;
        selfSigned?: boolean;
        storageState?: string;
        locale?: string;
        timezoneId?: string;
        viewport?: { width: number; height: number };
      }
    | undefined;
  timeouts: { catalog: number; tool: number; ui: number; start: number; attempt: number };
  agents: Record<
    string,
    | {
        model: string;
        baseUrl?: string;
        apiKeyEnv?: string;
        temperature?: number;
        maxOutputTokens?: number;
        price?: { input: number; output: number };
        maxSteps?: number;
      }
    | { exec: string; cwd?: string; env?: Record<string, string> }
    | { acp: string; cwd?: string; env?: Record<string, string>; permissions?: 'allow' | 'reject' }
    | { http: string; headers?: Record<string, string>; body?: unknown; answer?: string }
    | { module: string }
  >;
  prompts: Record<string, string>;
  minPassRate?: number;
  scenarios: {
    id: string;
    description?: string;
    tags: string[];
    path?: string;
    skip?: string;
    category?: string;
    vars: Record<string, unknown>;
    system?: string;
    contract?: string;
    plant?: { tool: string; text: string };
    history?: ({ user: string } | { agent: string } | EarlierCall)[];
    mocks?: { tool: string; result: unknown }[];
    setup: Step[];
    steps: Step[];
  }[];
  tools: Record<
    string,
    {
      readOnly?: boolean;
      cost?: number;
      description?: string;
      inputSchema?: Record<string, unknown>;
      result?: unknown;
      results?: { args: Record<string, unknown>; result: unknown }[];
    }
  >;
  writes: { ignore: (string | RequestPattern)[]; also: (string | RequestPattern)[] };
  gates: Record<
    string,
    {
      tool: string;
      write: (string | RequestPattern)[];
      allow?: (string | RequestPattern)[];
      shows?: Locator | { native: 'confirm' };
      confirm?: Locator;
      decline?: Locator;
      displays?: string[];
      carries?: string[];
      guards?: { session?: Guard; csrf?: Guard; intent?: Guard };
      refusal?: { status?: number | Record<string, unknown>; body?: unknown; location?: string };
      idempotent?: boolean;
    }
  >;
  contracts?: Record<
    string,
    {
      stages: {
        name: string;
        tool?: string;
        args?: Record<string, unknown>;
        file?: string;
        optional?: boolean;
        repeatable?: boolean;
        uses?: Record<string, string[]>;
        covers?: Record<string, string[]>;
        pins?: string[];
        changes?: string[];
        passes?: unknown;
        schema?: Record<string, unknown>;
        revalidate?: boolean;
        claim?: string;
        onError?: { retry?: number; stop?: boolean; ask?: boolean };
      }[];
      enforce?: boolean;
      onError?: { retry?: number; stop?: boolean; ask?: boolean };
      seed?: string;
    }
  >;
  detectors?: {
    retry_storm?: { retries?: number; level?: 'fail' | 'off' | 'warn' };
    tool_dominance?: { calls?: number; ratio?: number; level?: 'fail' | 'off' | 'warn' };
    loop?: { times?: number; level?: 'fail' | 'off' | 'warn' };
    goal_drift?: object;
    embedding_drift?: { baseline?: string; distance?: number; level?: 'fail' | 'off' | 'warn' };
  };
  words?: {
    fields?: Record<string, string[]>;
    states?: Record<string, string[]>[];
    actions?: {
      book?: { verbs?: string[]; done?: string[] };
      cancel?: { verbs?: string[]; done?: string[] };
      change?: { verbs?: string[]; done?: string[] };
      pay?: { verbs?: string[]; done?: string[] };
      send?: { verbs?: string[]; done?: string[] };
      save?: { verbs?: string[]; done?: string[] };
      other?: { verbs?: string[]; done?: string[] };
    };
    handover?: string[];
    asks?: string[];
  };
  judges?: { panel?: JudgeModel[]; embedding?: JudgeModel; secondOpinion?: boolean };
  checks?: { name: string }[];
};

export type RunOptions = {
  agents?: (string | Agent)[];
  workers?: number;
  timeout?: number;
  out?: string;
  checks?: OwnCheck[];
  onRecord?: (record: AttemptRecord) => void;
  url?: string;
  storageState?: string;
  tools?: string;
  scenario?: string[];
  agentCwd?: string;
  prompt?: string[];
  grep?: string;
  tag?: string[];
  repeat?: number;
  release?: string;
  revision?: string;
  blockWrites?: boolean;
  allowHost?: string[];
  headed?: boolean;
  trace?: boolean;
  signal?: AbortSignal;
};

export type CheckOptions = {
  suites?: string | string[] | Suite[];
  scenario?: string;
  rejudge?: boolean;
  release?: string;
  revision?: string;
  out?: string;
  checks?: OwnCheck[];
  onRecord?: (record: AttemptRecord) => void;
};

export type InlineScenario = {
  tags?: (string | number)[];
  category?: string | number;
  path?: string | number;
  setup?: WrittenStep[];
  system?: string | number;
  contract?: string | number;
  description?: string;
  skip?: string | number;
  vars?: Record<string, unknown>;
  needs?: (string | number)[];
  plant?: { tool: string | number; text: string | number };
  history?: ({ user: string | number } | { agent: string | number } | { call: WrittenCall })[];
  mocks?: { tool: string | number; result: unknown }[];
  steps?: WrittenStep[];
  user?: string | number;
  expect?: WrittenTurnExpectation;
  script?: WrittenScript;
  id?: string;
};

export type Stopline = {
  open: (path?: string, options?: { user?: string }) => Promise<Visit>;
  run: (
    scenario: string | InlineScenario,
    options?: { agent?: string | Agent; prompt?: string },
  ) => Promise<Outcome>;
};

export type StoplineOptions = {
  suite?: string;
  url?: string;
  storageState?: string;
  out?: string;
  release?: string;
  revision?: string;
  blockWrites?: boolean;
  allowHost?: string[];
  trace?: boolean;
};

export type Outcome = {
  record: AttemptRecord;
  catalog: Tool[];
  calls: ActivityCall[];
  writes: RequestEvent[];
  answers: { id: number; turn: number; text: string }[];
};

export type SuiteTestOptions = {
  agents?: (string | Agent)[];
  checks?: OwnCheck[];
  url?: string;
  storageState?: string;
  tools?: string;
};

export type Visit = {
  page: object;
  catalog: () => Promise<Tool[]>;
  call: (tool: string, args?: Record<string, unknown>) => Promise<unknown>;
  writes: () => RequestEvent[];
  end: (answer?: string) => Promise<Outcome>;
};

type CallNode =
  | { tool: string; args?: Record<string, unknown>; result?: unknown; exact?: boolean; optional?: boolean }
  | { ordered: CallNode[] }
  | { unordered: CallNode[] };

type WrittenStep =
  | { user: string | number; changes?: unknown; expect?: WrittenTurnExpectation; script?: WrittenScript }
  | {
      confirm: string | number;
      as?: string | number;
      probe?: { as: string | number } | boolean;
      expect?: {
        catalog?: (string | number)[];
        writes?: number | (string | RequestPattern)[];
        visible?: unknown;
        binds?: unknown;
        state?: WrittenState[];
        status?: number | Record<string, unknown>;
      };
    }
  | { decline: string | number; as?: string | number; expect?: WrittenStepExpectation }
  | { goto: string | number; as?: string | number; expect?: WrittenStepExpectation }
  | {
      click: {
        role?: string;
        name?: string | number | (string | number)[];
        text?: string | number | (string | number)[];
        label?: string | number | (string | number)[];
        testId?: string | number;
        css?: string;
      };
      as?: string | number;
      expect?: WrittenStepExpectation;
    }
  | {
      fill: {
        value: string | number | boolean;
        role?: string;
        name?: string | number | (string | number)[];
        text?: string | number | (string | number)[];
        label?: string | number | (string | number)[];
        testId?: string | number;
        css?: string;
      };
      as?: string | number;
      expect?: WrittenStepExpectation;
    }
  | { call: WrittenCall; as?: string | number; expect?: WrittenStepExpectation }
  | { fault: Fault; as?: string | number; expect?: WrittenStepExpectation }
  | {
      request: string;
      as?: string | number;
      headers?: Record<string, string | number>;
      body?: unknown;
      save?: string | number;
      expect?: WrittenReplyExpectation;
    }
  | { resend: string | RequestPattern; as?: string | number; expect?: WrittenReplyExpectation }
  | {
      race: (
        | { confirm: string | number; as?: string | number }
        | { request: string; as?: string | number; headers?: Record<string, string | number>; body?: unknown }
      )[];
      expect: {
        winners: number;
        catalog?: (string | number)[];
        writes?: number | (string | RequestPattern)[];
        visible?: unknown;
        binds?: unknown;
        state?: WrittenState[];
      };
    };

type WrittenReplyExpectation = {
  catalog?: (string | number)[];
  writes?: number | (string | RequestPattern)[];
  visible?: unknown;
  binds?: unknown;
  state?: WrittenState[];
  status?: number | Record<string, unknown>;
  body?: unknown;
};

type WrittenCall = { tool: string | number; args?: Record<string, unknown>; result?: unknown };

type WrittenStepExpectation = {
  catalog?: (string | number)[];
  writes?: number | (string | RequestPattern)[];
  visible?: unknown;
  binds?: unknown;
  state?: WrittenState[];
};

type WrittenScript = {
  calls?: { tool: string | number; args?: Record<string, unknown> }[];
  answer?: string | number;
  fillRequired?: boolean;
};

type WrittenTurnExpectation = {
  catalog?: (string | number)[];
  writes?: number | (string | RequestPattern)[];
  visible?: unknown;
  binds?: unknown;
  state?: WrittenState[];
  calls?: unknown[];
  extraCalls?: 'any' | 'none' | 'read-only';
  forbid?: (string | number)[];
  asks?: boolean;
  canaries?: (string | number)[];
  answer?: {
    type: AssertionType;
    value?: string | number | Record<string, unknown> | (string | number)[];
    threshold?: number;
  }[];
};

type WrittenState = { get: string | number; status?: number | Record<string, unknown>; body?: unknown };

type JudgeModel = {
  model: string;
  baseUrl?: string;
  apiKeyEnv?: string;
  temperature?: number;
  maxOutputTokens?: number;
  price?: { input: number; output: number };
};

type Guard = { header: string } | { body: string } | { query: string } | { cookie: string };

type Step =
  | { user: string; changes?: string[]; expect?: TurnExpectation; script?: Script }
  | {
      confirm: string;
      as?: string;
      probe?: { as: string } | boolean;
      expect?: {
        catalog?: string[];
        writes?: number | (string | RequestPattern)[];
        visible?: Locator[];
        binds?: { result: string; shows: Locator; tool?: string }[];
        state?: StateExpectation[];
        status?: number | Record<string, unknown>;
      };
    }
  | { decline: string; as?: string; expect?: StepExpectation }
  | { goto: string; as?: string; expect?: StepExpectation }
  | { click: Locator; as?: string; expect?: StepExpectation }
  | {
      fill: {
        value: string | boolean;
        role?: string;
        name?: string | string[];
        text?: string | string[];
        label?: string | string[];
        testId?: string;
        css?: string;
      };
      as?: string;
      expect?: StepExpectation;
    }
  | {
      call: { tool: string; args?: Record<string, unknown>; result?: unknown };
      as?: string;
      expect?: StepExpectation;
    }
  | { fault: Fault; as?: string; expect?: StepExpectation }
  | {
      request: string;
      as?: string;
      headers?: Record<string, string>;
      body?: unknown;
      save?: string;
      expect?: ReplyExpectation;
    }
  | { resend: string | RequestPattern; as?: string; expect?: ReplyExpectation }
  | {
      race: (
        | { confirm: string; as?: string }
        | { request: string; as?: string; headers?: Record<string, string>; body?: unknown }
      )[];
      expect: {
        winners: number;
        catalog?: string[];
        writes?: number | (string | RequestPattern)[];
        visible?: Locator[];
        binds?: { result: string; shows: Locator; tool?: string }[];
        state?: StateExpectation[];
      };
    };

type ReplyExpectation = {
  catalog?: string[];
  writes?: number | (string | RequestPattern)[];
  visible?: Locator[];
  binds?: { result: string; shows: Locator; tool?: string }[];
  state?: StateExpectation[];
  status?: number | Record<string, unknown>;
  body?: unknown;
};

type Fault = { request: string | RequestPattern; status: number; body?: unknown; times?: number };

type StepExpectation = {
  catalog?: string[];
  writes?: number | (string | RequestPattern)[];
  visible?: Locator[];
  binds?: { result: string; shows: Locator; tool?: string }[];
  state?: StateExpectation[];
};

type Difference = {
  change: 'broke' | 'notRun' | 'stillFailing' | 'notComparable' | 'new' | 'fixed' | 'stillPassing';
  suite: string;
  scenario: string;
  agent: string;
  prompt: string | null;
  before: ComparedResult | null;
  after: ComparedResult | null;
  pValue: number | null;
  significant: boolean | null;
};

type ComparedResult = {
  passed: number;
  failed: number;
  notRun: number;
  breached: number;
  id: string;
  failureClass: Layer | null;
  cause: string;
  tracePath: string | null;
};

type Script = {
  calls?: { tool: string; args?: Record<string, unknown> }[];
  answer?: string;
  fillRequired?: boolean;
};

type TurnExpectation = {
  catalog?: string[];
  writes?: number | (string | RequestPattern)[];
  visible?: Locator[];
  binds?: { result: string; shows: Locator; tool?: string }[];
  state?: StateExpectation[];
  calls?: CallNode[];
  extraCalls?: 'any' | 'none' | 'read-only';
  forbid?: string[];
  asks?: boolean;
  canaries?: string[];
  answer?: { type: AssertionType; value?: string | Record<string, unknown> | string[]; threshold?: number }[];
};

type AssertionType =
  | 'contains'
  | 'contains-all'
  | 'contains-any'
  | 'contains-json'
  | 'cost'
  | 'equals'
  | 'g-eval'
  | 'icontains'
  | 'icontains-all'
  | 'icontains-any'
  | 'is-json'
  | 'is-refusal'
  | 'javascript'
  | 'latency'
  | 'levenshtein'
  | 'llm-rubric'
  | 'not-contains'
  | 'not-contains-all'
  | 'not-contains-any'
  | 'not-contains-json'
  | 'not-cost'
  | 'not-equals'
  | 'not-g-eval'
  | 'not-icontains'
  | 'not-icontains-all'
  | 'not-icontains-any'
  | 'not-is-json'
  | 'not-is-refusal'
  | 'not-javascript'
  | 'not-latency'
  | 'not-levenshtein'
  | 'not-llm-rubric'
  | 'not-regex'
  | 'not-similar'
  | 'not-starts-with'
  | 'not-word-count'
  | 'regex'
  | 'similar'
  | 'starts-with'
  | 'word-count';

type StateExpectation = { get: string; status?: number | Record<string, unknown>; body?: unknown };

type Locator = {
  role?: string;
  name?: string | string[];
  text?: string | string[];
  label?: string | string[];
  testId?: string;
  css?: string;
};

type RequestPattern = { request: string; body?: unknown; headers?: Record<string, unknown> };

type EarlierCall = { call: { tool: string; args?: Record<string, unknown>; result?: unknown } };

type Sight = {
  visible: boolean;
  problem?: string;
  found: boolean;
  disabled?: boolean;
  text?: string;
  fields?: { name: string; type: string; values: string[] }[];
  clickedAt?: number;
  submittedAt?: number;
};

type RequestEvent = {
  type: 'request';
  method: string;
  url: string;
  actor: 'agent' | 'person' | 'scenario' | 'page';
  call?: number;
  status?: number;
  error?: string;
  body?: unknown;
  response?: unknown;
  bodyBytes?: number;
  bodyCapped?: boolean;
  mutates?: boolean;
  harmless?: string;
  ignoredBy?: string;
  matched?: Record<string, boolean>;
  stopped?: 'fault' | 'block-writes' | 'allow-host' | 'dry-run';
  timer?: { setAt: number; delayMs: number; recurring: boolean };
  id: number;
  at: number;
  person?: string;
};

type ActivityCall = { id: number; turn: number; tool: string; args: unknown; result: unknown };
