// Starts, follows, extends and cancels a benchmark, and offers its results as files.
//
// A run belongs to the order that started it. Its results are filed under that order, and the bar
// speaks of it only while the settings ask for the same.
import { Engine } from '../engine.js';
import { type Emit, type Ending, messageOf, type Progress } from '../protocol.js';
import type { OrderOf, UpdateOf } from '../worker/jobs.js';
import { button, el, write } from './dom.js';
import { downloadCsv, downloadJson, type Row } from './download.js';
import { describeEnvironment, environment } from './environment.js';
import type { Field } from './field.js';
import { whole } from './format.js';

type Benchmark = 'race' | 'grid' | 'experiments';

/** What the bar asks of its view. */
interface Host<J extends Benchmark> {
  /** Its name in a download. */
  id: string;
  job: J;
  verb: string;
  /** Awaited before the settings are read. */
  ready?(): Promise<void>;
  /** What the settings now ask for. */
  order(): OrderOf<J>;
  /** Why that cannot run, if it cannot, and where to say so. */
  obstacle?(): [Field, string] | undefined;
  /** Forgets an order's results, and returns what files its new ones. */
  begin(order: OrderOf<J>): Emit<UpdateOf<J>>;
  /** Shows the results of the settings as they now are, and calls `follow`. */
  draw(): void;
  rows(): Row[];
}

/** A benchmark, under way or over. Its worker lives as long as it has something to settle. */
interface Run {
  order: string;
  engine: Engine;
  file: Emit<unknown>;
  milliseconds: number;
  /** Absent while it measures. */
  end?: { status: string; problem?: string; ending?: Ending };
}

/** Drawing takes processor time from the worker, so results are drawn only this often. */
const REDRAW_MILLISECONDS = 300;

/** Cancels the one benchmark that is running: two would slow each other. */
let cancelRunning: (() => void) | undefined;

const seconds = (milliseconds: number) => `${whole(milliseconds / 1000)}\u00a0s`;

/** The bar above a view's results. */
export class RunBar<J extends Benchmark> {
  readonly element: HTMLElement;
  #run: Run | undefined;
  #redraw: ReturnType<typeof setTimeout> | undefined;
  /** The obstacle on show. */
  #complaint: { text: string; retract(): void } | undefined;
  #environment = environment([]);
  #start: HTMLButtonElement;
  #downloads: HTMLButtonElement[];
  #status = el('p', { class: 'status', role: 'status' });
  #doing = el('span', { class: 'doing' });
  #machine = el('p', { class: 'hint environment' });
  #problem = el('p', { class: 'problem', role: 'alert' });
  #progress = el('progress', { 'aria-label': 'Progress', value: 0 });
  #extend = button('', () => this.#goOn());
  #advice = el('p', { class: 'hint' });
  #more = el('div', { class: 'more' }, this.#advice, this.#extend);

  constructor(private readonly host: Host<J>) {
    const toggle = ({ detail: clicks }: MouseEvent) => {
      // The second half of a double click would undo the first.
      if (clicks > 1) return;
      if (this.#isRunning) this.#end({ status: 'Cancelled' });
      else this.#begin();
    };
    this.#start = button(host.verb, toggle, 'primary');
    this.#downloads = [
      button('CSV', () => downloadCsv(host.id, host.rows(), this.#environment), 'small'),
      button('JSON', () => downloadJson(host.id, host.rows(), this.#environment), 'small'),
    ];
    for (const each of this.#downloads) each.ariaLabel = `Download ${each.textContent}`;
    this.element = el(
      'div',
      { class: 'run-bar' },
      this.#start,
      el('div', { class: 'state' }, el('div', {}, this.#status, this.#doing), this.#machine),
      el('div', { class: 'downloads' }, ...this.#downloads),
      this.#more,
      this.#problem,
      this.#progress,
    );
    this.follow();
  }

  get #isRunning() {
    return this.#run !== undefined && !this.#run.end;
  }

  /** Brings the bar in line with the settings. A run of anything else ends. */
  follow() {
    const [order, run] = [JSON.stringify(this.host.order()), this.#run];
    if (run && !run.end && run.order !== order) {
      run.order = order;
      return this.#end({ status: 'Cancelled, since the settings changed' });
    }
    if (this.#complaint && this.#complaint.text !== this.host.obstacle?.()?.[1]) {
      this.#complaint.retract();
      this.#complaint = undefined;
    }
    const isRunning = this.#isRunning;
    const { status = 'Ready', problem = '', ending } = (run?.order === order && run.end) || {};
    write(this.#status, isRunning ? 'Measuring' : status);
    write(this.#problem, problem);
    write(this.#start, isRunning ? 'Cancel' : this.host.verb);
    write(this.#machine, describeEnvironment(this.#environment));
    this.#doing.hidden = this.#progress.hidden = !isRunning;
    this.element.classList.toggle('running', isRunning);
    this.#offerMore(ending);
    const none = this.host.rows().length === 0;
    for (const each of this.#downloads) each.disabled = none;
  }

  #offerMore(ending: Ending | undefined) {
    this.#more.hidden = !ending?.open;
    if (!ending?.open) return;
    const { open, total, budget } = ending;
    const what =
      total === 1 ? 'The result is' : `${open} of ${total} results ${open === 1 ? 'is' : 'are'}`;
    this.#advice.textContent = `${what} not settled. Close other programs, keep this tab in front, and measure on.`;
    this.#extend.textContent = `Measure up to ${seconds(budget)} more`;
  }

  /** Runs the benchmark in a new worker, so that no earlier run has warmed or spoilt its code. */
  async #begin() {
    const { host } = this;
    await host.ready?.();
    const [field, text = ''] = host.obstacle?.() ?? [];
    this.#complaint = field && { text, retract: field.report(text) };
    if (field) return;
    cancelRunning?.();
    this.#run?.engine.stop();
    const order = host.order();
    const file = host.begin(order) as Emit<unknown>;
    this.#run = { order: JSON.stringify(order), engine: new Engine(), file, milliseconds: 0 };
    this.#environment = environment([]);
    this.#measure(this.#run, host.job, order);
  }

  #goOn() {
    cancelRunning?.();
    this.#start.focus();
    if (this.#run) this.#measure(this.#run, 'more', null);
  }

  async #measure(run: Run, job: Benchmark | 'more', order: OrderOf<Benchmark | 'more'>) {
    run.end = undefined;
    cancelRunning = () => this.#end({ status: 'Cancelled, since another benchmark began' });
    this.#doing.textContent = 'loading';
    this.#progress.removeAttribute('value');
    this.host.draw();
    const began = performance.now();
    try {
      const ending = await run.engine.call(job, order, (update) => {
        run.file(update);
        this.#advance(update);
      });
      run.milliseconds += performance.now() - began;
      this.#end({ status: `Done in ${(run.milliseconds / 1000).toFixed(1)} s`, ending });
    } catch (error) {
      if (!run.end)
        this.#end({ status: 'Stopped', problem: `The run failed: ${messageOf(error)}.` });
    }
  }

  #advance({ progress, spent, budget, doing, kernels, tick }: Progress) {
    this.#progress.value = progress;
    this.#doing.textContent = `${seconds(spent)} of a budget of ${seconds(budget)} · ${doing}`;
    this.#environment = environment([...new Set([...this.#environment.kernels, ...kernels])], tick);
    this.#redraw ??= setTimeout(() => this.#draw(), REDRAW_MILLISECONDS);
  }

  #draw() {
    clearTimeout(this.#redraw);
    this.#redraw = undefined;
    this.host.draw();
  }

  #end(end: NonNullable<Run['end']>) {
    if (!this.#run) return;
    this.#run.end = end;
    if (!end.ending?.open) this.#run.engine.stop();
    cancelRunning = undefined;
    this.#draw();
  }
}
