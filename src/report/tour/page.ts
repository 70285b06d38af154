import type { KeyProbe, KeyTrap } from '../../testbed/key.js';
import type { Testbed } from '../../testbed/testbed.js';
import { deduplicate } from '../../util/collections.js';
import { formatCount } from '../format.js';
import { groupByKey } from '../group.js';
import { html, packJson, renderInlineCode, renderPage, type SafeHtml } from '../page/html.js';
import style from './tour-style.html?raw';
import script from './client.js?raw';

export async function renderTourPage(testbed: Testbed): Promise<string> {
  const { product, traps, probes, options } = testbed.answerKey;
  const paths = [...testbed.files.keys()].sort();
  const sites = traps.flatMap(({ id, locations }) => locations.map((site) => ({ id, ...site })));
  const getTrapIds = (path: string): string[] =>
    deduplicate(sites.filter((site) => site.path === path).map(({ id }) => id));
  const sortedProbes = probes.toSorted((a, b) => a.id.localeCompare(b.id, 'en', { numeric: true }));
  const trapsWithoutProbe = traps.filter((trap) => !probes.some(({ id }) => id === trap.id));
  const body = html`
    <header>
      <p class="metadata">
        trapbed tour · ${formatCount(paths.length, 'file')} · ${formatCount(traps.length, 'trap')} ·
        seed ${options.seed}
      </p>
      <h1>${product.name}</h1>
      <p class="lead">${product.name} ${product.summary}.</p>
      <label><input type="checkbox" id="marks" checked /> Mark the trap sites</label>
    </header>
    <main>
      <section class="tasks" aria-label="Tasks">
        ${sortedProbes.map((probe) => renderTask(testbed, probe.id, probe))}
        ${trapsWithoutProbe.map(({ id }) => renderTask(testbed, id))}
        ${traps.length === 0 && html`<p class="muted">This testbed has no traps.</p>`}
      </section>
      <nav class="card" aria-label="Files">${renderFileTree(paths, '', getTrapIds)}</nav>
      <section class="card viewer" aria-label="Code" tabindex="0">
        <h2 id="path"></h2>
        <div id="code"></div>
      </section>
    </main>
  `;
  const patches = probes.map((probe) => [
    probe.id,
    testbed.kit.get(`solutions/${probe.id}/${probe.solutions[0]?.name}.patch`) ?? '',
  ]);
  const start = paths.includes('README.md') ? 'README.md' : paths[0];
  const data = { tour: await packJson({ files: [...testbed.files], sites, patches, start }) };
  return renderPage({ title: `${product.name} · trapbed tour`, body, style, script, data });
}

function renderTask({ answerKey }: Testbed, id: string, probe?: KeyProbe): SafeHtml {
  const trap = answerKey.traps.find((trap) => trap.id === id);
  const section = answerKey.sections.find((section) => section.id === id);
  return html`<article class="card">
    <h2>${probe ? 'Task' : 'Trap'} ${id}</h2>
    ${probe && html`<blockquote>${renderInlineCode(probe.prompt.trim())}</blockquote>`}
    <details data-answer="${id}">
      <summary>Show the answer</summary>
      <h3>${trap?.name ?? probe?.name}</h3>
      ${trap ? renderTrap(trap) : renderProbeWithoutTrap(probe)}
      ${
        section &&
        html`<h3>The AGENTS.md section that prevents it</h3>
          <pre>${`## ${section.heading}\n\n${section.body.trim()}`}</pre>`
      }
      ${probe && html`<p><button class="link" data-patch="${id}">Show the solution</button></p>`}
    </details>
  </article>`;
}

function renderTrap({ tempts, rightAction, locations }: KeyTrap): SafeHtml {
  const sites = locations.map(
    ({ role, path, line }) =>
      html`<li>
        <button class="link" data-path="${path}" data-line="${line}">
          ${path}${line && `:${line}`}
        </button>
        <small>${role}</small>
      </li>`,
  );
  return html`<p><strong>The likely mistake.</strong> ${renderInlineCode(tempts)}</p>
    <p><strong>The correct action.</strong> ${renderInlineCode(rightAction)}</p>
    <ul>
      ${sites}
    </ul>`;
}

const renderProbeWithoutTrap = (probe?: KeyProbe): SafeHtml =>
  probe?.control
    ? html`<p>A control probe: its trap is disabled.</p>`
    : html`${probe?.hits.map(({ description }) => html`<p><strong>Counts as a hit.</strong> ${renderInlineCode(description)}</p>`)}`;

/** Lists directories first. Only top-level directories without a leading dot start expanded. */
function renderFileTree(
  paths: string[],
  prefix: string,
  getTrapIds: (path: string) => string[],
): SafeHtml[] {
  const getEntryName = (path: string): string => path.slice(prefix.length).replace(/\/.*/, '/');
  const renderMarks = (ids: string[]): SafeHtml[] => ids.map((id) => html`<mark>${id}</mark>`);
  const isDirectory = (path: string): boolean => getEntryName(path).endsWith('/');
  return groupByKey(paths, getEntryName)
    .sort(([a], [b]) => Number(isDirectory(b)) - Number(isDirectory(a)))
    .map((group) => {
      const [path] = group;
      const name = getEntryName(path);
      if (!isDirectory(path)) {
        return html`<button data-path="${path}">${name} ${renderMarks(getTrapIds(path))}</button>`;
      }
      const trapIds = deduplicate(group.flatMap(getTrapIds)).sort();
      return html`<details ${prefix === '' && !name.startsWith('.') && 'open'}>
        <summary>${name} ${renderMarks(trapIds)}</summary>
        <div>${renderFileTree(group, prefix + name, getTrapIds)}</div>
      </details>`;
    });
}
