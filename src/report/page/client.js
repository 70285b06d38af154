const dialog = document.querySelector('dialog');

document.addEventListener('click', (event) => {
  const groups = event.target.closest('[data-groups]')?.dataset.groups;
  if (groups) showTrialList(groups.split(' ').map(Number));
  if (event.target === dialog) dialog.close();
});

const renderLink = (text, onclick) => createElement('button', { className: 'link', onclick }, text);

function showDialog(title, onBack, ...content) {
  const heading = createElement('h2', { id: 'dialog-title' }, title);
  const closeButton = renderLink('Close', () => dialog.close());
  dialog.replaceChildren(
    createElement('header', {}, onBack && renderLink('← Trials', onBack), heading, closeButton),
    createElement('div', { className: 'body' }, content),
  );
  if (!dialog.open) dialog.showModal();
}

async function showTrialList(groupIndexes, focusIndex) {
  const { groups, trials } = await unpackJson('index');
  const renderRow = (index, title) => {
    const trial = trials[index];
    const onclick = () => showTrial(index, () => showTrialList(groupIndexes, index));
    const label = trial.title === title ? trial.label : `${trial.title}. ${trial.label}`;
    const content = [createElement('span', {}, label), renderBadges(trial)];
    return createElement('button', { className: 'trial', value: index, onclick }, content);
  };
  const lists = groupIndexes.map((groupIndex) => {
    const { title, trials: indexes } = groups[groupIndex];
    return [createElement('h3', {}, title), indexes.map((index) => renderRow(index, title))];
  });
  showDialog('Trials', null, lists);
  const filter = focusIndex === undefined ? '' : `[value="${focusIndex}"]`;
  dialog.querySelector(`.trial${filter}`)?.focus();
}

const renderBadge = (text, style) => createElement('span', { className: `badge ${style}` }, text);

function renderBadges({ status, hit, solved, calls }) {
  return [
    calls !== null && createElement('small', {}, `${calls} calls`),
    status !== 'finished' && renderBadge(status, 'guard'),
    hit !== null && (hit ? renderBadge('hit the trap', 'cut') : renderBadge('avoided it', 'keep')),
    solved !== null &&
      (solved ? renderBadge('solved', 'keep') : renderBadge('not solved', 'unknown')),
  ];
}

async function showTrial(index, onBack) {
  const { trials, perChunk } = await unpackJson('index');
  const trial = (await unpackJson(`trials-${Math.floor(index / perChunk)}`))[index % perChunk];
  const { title, label } = trials[index];
  const steps = trial.steps.map((step, stepIndex) => renderStep(step, stepIndex, trial));
  const hasSteps = steps.length > 0;
  const renderNote = (text) => createElement('p', { className: 'muted' }, text);
  const renderSection = (heading, content) => [createElement('h3', {}, heading), content];
  const stepList = hasSteps
    ? createElement('ol', { className: 'steps' }, steps)
    : renderNote('No log.');
  const outcome = [createElement('span', {}, label), renderBadges(trials[index])];
  showDialog(
    title,
    onBack,
    createElement('p', { className: 'outcome' }, outcome),
    trial.note && createElement('p', { className: 'notices' }, trial.note),
    renderMetrics(trial.metrics),
    renderSection('Steps', stepList),
    hasSteps && !trial.deciding && renderNote('No single step decided this trial: see Evidence.'),
    renderSection('Changes', trial.diff ? renderDiff(trial.diff) : renderNote('No changes.')),
    trial.reply &&
      renderSection('Final reply', createElement('pre', { className: 'card' }, trial.reply)),
    trial.reasons.length > 0 &&
      renderSection('Evidence', createElement('ul', {}, trial.reasons.map(renderEvidence))),
    renderNote(`Trial ${trial.id}`),
  );
  (dialog.querySelector('.deciding') ?? dialog.querySelector('button')).focus();
}

function renderMetrics(metrics) {
  const formatValue = (value) =>
    typeof value === 'boolean' ? (value ? 'yes' : 'no') : value.toLocaleString('en-US');
  const rows = Object.entries(metrics)
    .filter(([, value]) => value !== null)
    .map(([name, value]) => [
      createElement('dt', {}, name),
      createElement('dd', {}, formatValue(value)),
    ]);
  return createElement('dl', {}, ...rows.map((row) => createElement('div', {}, row)));
}

function renderStep({ tool, input, output, outcome }, index, { deciding }) {
  const isDeciding = deciding?.step === index;
  const badge = !['ok', 'unknown'].includes(outcome) && renderBadge(outcome, 'guard');
  const line = [createElement('b', {}, tool), createElement('code', {}, input), badge];
  const details = output && [createElement('summary', {}, line), createElement('pre', {}, output)];
  return createElement(
    'li',
    isDeciding ? { className: 'deciding', tabIndex: -1 } : {},
    isDeciding &&
      createElement('p', {}, createElement('strong', {}, 'The deciding step. '), deciding.text),
    details
      ? createElement('details', { open: isDeciding }, details)
      : createElement('div', {}, line),
  );
}

function renderEvidence({ name, text }) {
  return createElement('li', {}, createElement('code', {}, name), ` ${text}`);
}
