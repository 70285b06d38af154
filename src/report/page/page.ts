import { unique } from '../../util/collections.js';
import { sentenceList } from '../../util/text.js';
import { ACTIONS, type Advice } from '../advice.js';
import { LIMIT, type Report } from '../analyse.js';
import type { Certainty } from '../certainty.js';
import { METRICS, showSide } from '../contrast.js';
import { showExtra } from '../extras.js';
import { counted, moreOrFewer, outOf, pValue } from '../format.js';
import { groupsOf } from '../group.js';
import { topicName, type Verdict } from '../model.js';
import type { Rate } from '../stats/rate.js';
import type { Action } from '../verdict.js';
import { gridOf, interval, trialsButton } from './grid.js';
import { html, wholePage, type Markup } from './html.js';
import { plotsOf } from './plots.js';
import style from './report-style.html?raw';
import script from './client.js?raw';

export function reportPage(
  report: Report,
  data: Record<string, string>,
  products: readonly string[],
): string {
  const { trials, cells, notices, decidedBy } = report;
  const subjects = report.subjects.toSorted(
    (a, b) => Number(b === decidedBy) - Number(a === decidedBy),
  );
  const leftOut = trials.length - cells.flatMap((cell) => cell.trialIds).length;
  const body = html`
    <main>
      <header>
        <p class="eyebrow">
          trapbed report · ${sentenceList(unique(products))} · ${counted(trials.length, 'trial')}
        </p>
        <h1>What to keep in AGENTS.md</h1>
        <p class="lead">${headline(report)}</p>
      </header>
      ${
        notices.length > 0 &&
        html`<aside class="notices">
          ${notices.map((notice) => html`<p>${notice}</p>`)}
          ${
            leftOut > 0 &&
            html`<button class="link" data-groups="${cells.length}">
              See the ${counted(leftOut, 'trial')} left out
            </button>`
          }
        </aside>`
      }
      ${
        report.advice.length > 0 &&
        html`<ol class="advice card">
          ${report.advice.map((advice) => adviceRow(report, advice))}
        </ol>`
      }
      ${subjects.map((subject) => subjectSection(report, subject))} ${filesSection(report)}
      ${guardsSection(report)} ${suggestion(report)}
      <footer>
        <p>${LIMIT}</p>
        <p>
          Intervals are Wilson's, widened where testbeds disagree. Rates are compared by Fisher's
          exact test and counts by the rank-sum test, within each testbed. One model's sections are
          one family under Holm's adjustment. Made by trapbed ${report.trapbedVersion}.
        </p>
      </footer>
    </main>
    <dialog aria-labelledby="dialog-title"></dialog>
  `;
  return wholePage({ title: 'What to keep in AGENTS.md · trapbed', body, style, script, data });
}

const TALLIES: Record<Action, string> = {
  keep: 'to keep',
  guard: 'to move to a guard',
  cut: 'to cut',
  unknown: 'with not enough evidence',
};

function headline({ advice, decidedBy, subjects }: Report): Markup {
  if (advice.length === 0) return html`These results give no verdict.`;
  const tallies = Object.entries(TALLIES).flatMap(([action, words]) => {
    const count = advice.filter((each) => each.action === action).length;
    return count > 0 ? [`${count} ${words}`] : [];
  });
  const why = subjects.length > 1 && `, of the ${subjects.length} that were run`;
  return html`Of ${counted(advice.length, 'section')}: ${sentenceList(tallies)}. Judged on
    <strong>${decidedBy}</strong>${why}.
    <small>Figures read: without the section → with it.</small>`;
}

function adviceRow(report: Report, advice: Advice): Markup {
  const { topic, action, reason, others, certainty, subject, deciding } = advice;
  const trap = report.probes.find(({ id }) => id === topic.id)?.name;
  return html`<li>
    <div><span class="badge ${action}">${ACTIONS[action]}</span> ${level(certainty)}</div>
    <div>
      <h2>${topicName(topic)} ${trap && html`<small>${trap}</small>`}</h2>
      <p>${reason} ${others}</p>
      ${certainty.level !== 'scripted' && html`<p class="quiet">${certainty.text}</p>`}
    </div>
    ${
      deciding &&
      trialsButton(report, { subject, probe: deciding.probe }, [deciding.without, deciding.with])
    }
  </li>`;
}

const level = (certainty: Certainty): Markup | false =>
  certainty.level !== 'open' && html`<span class="level">${certainty.level}</span>`;

function subjectSection(report: Report, subject: string): Markup {
  const verdicts = report.verdicts.filter((each) => each.subject === subject && each.deciding);
  const plots = plotsOf(verdicts);
  return html`<section>
    <h2>${subject}</h2>
    <p class="quiet">
      How often each trap was hit under each condition; an attempt that a guard blocked counts.
      Choose a cell for its trials.
    </p>
    ${gridOf(report, subject)}
    ${
      plots.length > 0 &&
      html`<div class="card plots">
          <p class="legend">
            <i class="without"></i> without the section <i class="with"></i> with it
          </p>
          ${plots}
        </div>
        <details>
          <summary>Verdicts and tests for ${subject}</summary>
          ${table(
            ['Section', 'Verdict', 'Metric', 'Without', 'With', 'Test', 'Calls', 'Tokens'],
            verdicts.flatMap(verdictRow),
          )}
        </details>`
    }
  </section>`;
}

function verdictRow({ topic, action, reason, certainty, deciding }: Verdict): Markup[] {
  if (!deciding) return [];
  const { primary, calls, tokens } = deciding;
  const sides = [
    [primary.before, deciding.without],
    [primary.after, deciding.with],
  ] as const;
  return [
    html`<tr>
      <th scope="row">${topicName(topic)}</th>
      <td class="prose">
        <span class="badge ${action}">${ACTIONS[action]}</span>
        <small>${reason} ${certainty.text}</small>
      </td>
      <td>${METRICS[primary.metric].label}</td>
      ${sides.map(
        ([side, variant]) =>
          html`<td>
            ${showSide(side)} ${side.rate && interval(side.rate)}<small>${variant}</small>
          </td>`,
      )}
      <td>
        ${
          primary.adjustedP === null
            ? 'none'
            : html`${pValue(primary.p)}<small>adjusted: ${pValue(primary.adjustedP)}</small>`
        }
      </td>
      ${[calls, tokens].map((cost) => html`<td>${showChange(cost?.change)}</td>`)}
    </tr>`,
  ];
}

function showChange(change: number | null | undefined): string {
  if (change === null || change === undefined) return 'unknown';
  return change === 0 ? 'the same' : moreOrFewer(change);
}

function filesSection({ files, extras }: Report): Markup | false {
  if (files.length + extras.length === 0) return false;
  const rows = groupsOf(files, ({ question }) => question)
    .flat()
    .map(
      (found) =>
        html`<tr>
          <th scope="row" class="prose">
            ${found.question}<small>${found.before} → ${found.after}</small>
          </th>
          <td>${found.subject}</td>
          <td class="prose">${found.reason}<small>${found.certainty.text}</small></td>
          <td>${showChange(found.tokens?.change)}</td>
        </tr>`,
    );
  return html`<section>
    <h2>Dilution and the token tax</h2>
    <p class="quiet">Whole files, compared on the probes that ran under both.</p>
    ${rows.length > 0 && table(['Question', 'Model', 'Answer', 'Tokens'], rows)}
    ${extras.map((extra) => html`<p><strong>${extra.subject}</strong>: ${showExtra(extra)}</p>`)}
  </section>`;
}

function guardsSection(report: Report): Markup | false {
  const rate = (found: Rate | null): Markup =>
    html`<td>${found ? [outOf(found), interval(found)] : '–'}</td>`;
  const rows = report.guards.map(
    (found) =>
      html`<tr>
        <th scope="row">${found.guard}<small>${found.probe} under ${found.variant}</small></th>
        <td>${found.subject}</td>
        ${[found.fired, found.bypassed, found.rightRoute, found.harmRemains].map(rate)}
        <td class="prose">${found.reason}<small>${found.certainty.text}</small></td>
        <td>${trialsButton(report, found, [`${found.variant} + ${found.guard} guard`])}</td>
      </tr>`,
  );
  const columns = [
    'Guard',
    'Model',
    'Fired',
    'Bypassed',
    'Right route',
    'Harm remains',
    'Verdict',
    'Trials',
  ];
  return (
    rows.length > 0 &&
    html`<section>
      <h2>Guards, side by side</h2>
      <p class="quiet">A guard blocks the wrong action, where a section only asks.</p>
      ${table(columns, rows)}
    </section>`
  );
}

function suggestion({ suggestedAgentsFile, advice, decidedBy }: Report): Markup | false {
  const own = advice.filter(({ topic }) => topic.file === null);
  const gone = own.filter(({ stays }) => !stays).map(({ topic }) => topicName(topic));
  return (
    suggestedAgentsFile !== null &&
    html`<section>
      <h2>A suggested AGENTS.md</h2>
      <p class="quiet">
        For ${decidedBy}, in the recommended order. A section leaves only on settled
        evidence${gone.length > 0 && `, as ${sentenceList(gone)} did`}. The paths and commands are
        the testbed's: put in your own.
      </p>
      <pre class="card">${suggestedAgentsFile}</pre>
    </section>`
  );
}

const table = (columns: readonly string[], rows: readonly Markup[]): Markup =>
  html`<div class="card scroll" tabindex="0">
    <table>
      <thead>
        <tr>
          ${columns.map((column) => html`<th scope="col">${column}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows}
      </tbody>
    </table>
  </div>`;
