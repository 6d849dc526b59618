import { render } from 'preact';
import { Library } from '../../components/library/library';
import { language, t } from '../../lib/i18n';
import '../../components/library/reading.css';
import '../../components/library/library.css';

document.documentElement.lang = language;
document.title = t('Respool library');
render(<Library />, document.body);
