import { renderPage } from '../../components/render-page';
import { t } from '../../lib/i18n';

renderPage(t('Welcome to Respool'), <h1>{t('Welcome to Respool')}</h1>);
