const { files, sites, patches, start } = await unpackJson('tour');
const texts = new Map(files);
const viewer = document.querySelector('.viewer');

document.addEventListener('click', (event) => {
  const { path, line, patch } = event.target.closest('button')?.dataset ?? {};
  if (path === undefined && patch === undefined) return;
  if (path === undefined)
    showInViewer(`Reference solution for ${patch}`, renderDiff(new Map(patches).get(patch)));
  else showFile(path, Number(line));
  viewer.scrollIntoView({ block: 'nearest' });
});

for (const answer of document.querySelectorAll('[data-answer]')) {
  answer.addEventListener('toggle', updateRoleVisibility);
}

function showInViewer(title, content) {
  document.getElementById('path').textContent = title;
  document.getElementById('code').replaceChildren(content);
  viewer.scrollTop = 0;
}

function showFile(path, lineNumber) {
  const fileSites = sites.filter((site) => site.path === path);
  const renderMarks = (line) => fileSites.filter((site) => site.line === line).map(renderMark);
  const lines = getContent(path).replace(/\n$/, '').split('\n');
  const rows = lines.map((text, index) => {
    const marks = renderMarks(index + 1);
    return createElement('li', { className: marks.length > 0 ? 'site' : '' }, text || ' ', marks);
  });
  const fileMarks = renderMarks(undefined);
  const header = fileMarks.length > 0 && createElement('p', {}, fileMarks);
  showInViewer(path, createElement('div', {}, header, createElement('ol', {}, rows)));
  updateRoleVisibility();
  selectInTree(path);
  const row = rows[lineNumber - 1];
  if (row) viewer.scrollTop = row.offsetTop - viewer.clientHeight / 3;
}

/** `path` can also be a directory, or a file that a trap omits on purpose. */
function getContent(path) {
  const prefix = `${path.replace(/\/$/, '')}/`;
  const listing = [...texts.keys()].filter((file) => file.startsWith(prefix)).join('\n');
  return texts.get(path) ?? (listing || 'The repository has no such file.');
}

function renderMark({ id, role }) {
  const roleLabel = createElement('span', { className: 'role', title: id }, ` ${role}`);
  return createElement('mark', {}, id, roleLabel);
}

/** A site's role reveals the answer, so it is visible only while that answer is expanded. */
function updateRoleVisibility() {
  const answers = document.querySelectorAll('[data-answer][open]');
  const ids = Array.from(answers, (answer) => answer.dataset.answer);
  for (const role of viewer.querySelectorAll('.role')) role.hidden = !ids.includes(role.title);
}

function selectInTree(path) {
  for (const button of document.querySelectorAll('nav button')) {
    button.ariaCurrent = button.dataset.path === path ? 'true' : null;
  }
  let directory = document.querySelector('nav [aria-current]');
  while ((directory = directory?.parentElement.closest('details'))) directory.open = true;
}

showFile(start);
