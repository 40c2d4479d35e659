// Wires the page's controls to what they do, and opens the work and the job that the tab had.

import { copy, dryRun, explain, noteChange, run } from './actions.js';
import { checkSoon } from './check.js';
import { assistEditor } from './completion.js';
import { byId } from './dom.js';
import { onEdit } from './editor.js';
import { onColumnAdded } from './file-view.js';
import { dropFilesOfJobs, onFilesChanged } from './files.js';
import { onNodePressed } from './graph.js';
import { clearHistory } from './history.js';
import { takeFiles } from './intake.js';
import { closeJob, followAddress, isUploading, openJob, shownJob } from './job.js';
import { onKeyChanged } from './key.js';
import { onMoreRowsWanted, selectNode } from './node.js';
import { onPress, reporting } from './notice.js';
import { clearPreviewRejects } from './rejects.js';
import { revealTab } from './tabs.js';
import { hasUnsavedWork, openWorkOfJob, savePipeline, startWork, storeWork } from './work.js';

function changed() {
  noteChange();
  storeWork();
}

onEdit(changed);
onFilesChanged(changed);
byId('variables').addEventListener('input', changed);

onPress(byId('explain'), explain);
onPress(byId('dry-run'), () => dryRun().then(() => revealTab('node')));
onPress(byId('run'), run);
onPress(byId('copy-curl'), copy);
onPress(byId('save'), savePipeline);
onPress(byId('open-pipeline'), async () => {
  const job = shownJob();
  await openWorkOfJob(job);
  // Its counts and its failure now have a graph to go on.
  openJob(job.id);
});
onMoreRowsWanted(reporting(dryRun));
onColumnAdded(dryRun);

onNodePressed((name) => {
  selectNode(name);
  revealTab('node');
});
onKeyChanged((hadOne) => {
  if (hadOne) {
    if (shownJob()) {
      closeJob();
    }
    clearHistory();
    clearPreviewRejects();
    dropFilesOfJobs();
  } else {
    checkSoon();
  }
});

addEventListener('hashchange', followAddress);
addEventListener('keydown', (event) => {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) {
    byId('dry-run').click();
  }
});
addEventListener('beforeunload', (event) => {
  storeWork();
  if (isUploading() || hasUnsavedWork()) {
    event.preventDefault();
  }
});

takeFiles();
followAddress();
await Promise.all([reporting(startWork)(), reporting(assistEditor)()]);
