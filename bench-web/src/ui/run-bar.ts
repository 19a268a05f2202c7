// Starts, follows and cancels a benchmark, and offers its results as files.
import { Engine } from '../engine.js';
import { type Emit, messageOf, type Progress } from '../protocol.js';
import type { OrderOf, UpdateOf } from '../worker/jobs.js';
import { button, el } from './dom.js';
import { downloadCsv, downloadJson, type Row } from './download.js';
import { describeEnvironment, environment } from './environment.js';

type Benchmark = 'race' | 'grid' | 'experiments';

/** Drawing takes processor time from the worker, so updates wait and are drawn together. */
const REDRAW_MILLISECONDS = 300;

/** The one bar whose benchmark is running: two would slow each other. */
let running: RunBar | undefined;

/** The bar above a view's results. */
export class RunBar {
  readonly element: HTMLElement;
  #engine: Engine | undefined;
  /** What the latest run was asked to measure. */
  #order: string | undefined;
  #waiting: (() => void)[] = [];
  #timer: ReturnType<typeof setInterval> | undefined;
  #environment = environment([]);
  #start: HTMLButtonElement;
  #downloads: HTMLButtonElement[];
  #status = el('p', { class: 'status', role: 'status' });
  #doing = el('span', { class: 'doing' });
  #machine = el('p', { class: 'hint environment' }, describeEnvironment(this.#environment));
  #problem = el('p', { class: 'problem', role: 'alert' });
  #progress = el('progress', { 'aria-label': 'Progress', value: 0 });

  constructor(private readonly view: { id: string; verb: string; start(): void; rows(): Row[] }) {
    const toggle = ({ detail: clicks }: MouseEvent) => {
      // The second half of a double click would undo the first.
      if (clicks > 1) return;
      if (this.#engine) this.cancel();
      else view.start();
    };
    this.#start = button(view.verb, toggle, 'primary');
    this.#downloads = [
      button('CSV', () => downloadCsv(view.id, view.rows(), this.#environment), 'small'),
      button('JSON', () => downloadJson(view.id, view.rows(), this.#environment), 'small'),
    ];
    for (const each of this.#downloads) each.ariaLabel = `Download ${each.textContent}`;
    this.element = el(
      'div',
      { class: 'run-bar' },
      this.#start,
      el('div', { class: 'state' }, el('div', {}, this.#status, this.#doing), this.#machine),
      el('div', { class: 'downloads' }, ...this.#downloads),
      this.#problem,
      this.#progress,
    );
    this.#end('Ready');
  }

  /** Runs a benchmark in a new worker, so that no earlier run has warmed or spoilt its code. */
  async run<J extends Benchmark>(job: J, order: OrderOf<J>, onUpdate: Emit<UpdateOf<J>>) {
    running?.cancel();
    running = this;
    const engine = new Engine();
    this.#engine = engine;
    this.#order = JSON.stringify(order);
    this.#environment = environment([]);
    this.#show('Measuring', 'loading');
    this.#progress.removeAttribute('value');
    this.offerDownloads();
    this.#timer = setInterval(() => this.#flush(), REDRAW_MILLISECONDS);
    const began = performance.now();
    try {
      await engine.call(job, order, (update) => {
        this.#waiting.push(() => {
          onUpdate(update);
          this.#advance(update as Progress);
        });
      });
      this.#end(`Done in ${((performance.now() - began) / 1000).toFixed(1)} s`);
    } catch (error) {
      if (this.#engine !== engine) return;
      this.#end('Stopped');
      this.#problem.textContent = `The run failed: ${messageOf(error)}`;
    }
  }

  /** Stops the run, if there is one. What it has measured stays. */
  cancel() {
    if (this.#engine) this.#end('Cancelled');
  }

  /** Takes what the settings now ask for. A run of anything else ends, and no longer reads as done. */
  follow(order: OrderOf<Benchmark>) {
    if (this.#order === undefined || this.#order === JSON.stringify(order)) return;
    this.#order = undefined;
    this.#end(this.#engine ? 'Cancelled, since the settings changed' : 'The settings have changed');
  }

  /** Offers the downloads if there are results. */
  offerDownloads() {
    const none = this.view.rows().length === 0;
    for (const each of this.#downloads) each.disabled = none;
  }

  #advance({ progress, doing, kernels, tick }: Progress) {
    this.#progress.value = progress;
    this.#doing.textContent = `${Math.round(100 * progress)}% · ${doing}`;
    this.#environment = environment([...new Set([...this.#environment.kernels, ...kernels])], tick);
    this.#machine.textContent = describeEnvironment(this.#environment);
  }

  #flush() {
    for (const apply of this.#waiting.splice(0)) apply();
    this.offerDownloads();
  }

  #end(status: string) {
    if (this.#engine) this.#flush();
    clearInterval(this.#timer);
    this.#engine?.stop();
    this.#engine = undefined;
    if (running === this) running = undefined;
    this.#show(status, '');
  }

  #show(status: string, doing: string) {
    this.#status.textContent = status;
    this.#doing.textContent = doing;
    this.#problem.textContent = '';
    this.#start.textContent = this.#engine ? 'Cancel' : this.view.verb;
    this.#progress.hidden = !this.#engine;
    this.element.classList.toggle('running', Boolean(this.#engine));
  }
}
