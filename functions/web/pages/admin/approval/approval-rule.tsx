import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import {
  type ApprovalRuleView,
  type ChangeKind,
  changeKinds,
} from "../../../../../shared/contracts/app/approval-rule.ts";
import { pagePaths } from "../../../../../shared/contracts/app/pages.ts";
import { isProposed } from "../../../../../shared/contracts/app/proposals.ts";
import { api, useSession } from "../../../api/index.ts";
import { useTexts } from "../../../language/index.ts";
import { Check, ErrorNotice, Form, Heading, Loaded, Notice, useKept } from "../../../ui/index.ts";
import { AccountRow } from "./account.tsx";
import { texts } from "./texts.ts";

const queryKey = ["approval-rule"];

export function ApprovalRuleScreen(): ReactNode {
  const t = useTexts(texts);
  const rule = useQuery({ queryKey, queryFn: () => api("GET /approval-rule"), gcTime: 0, refetchOnWindowFocus: false });
  return (
    <>
      <Heading title={t.title} lead={t.lead} />
      <Loaded query={rule}>
        {(loaded) => (
          <div className="settings">
            <section className="card">
              <RuleForm rule={loaded} />
            </section>
            <section className="card stack tight">
              <h2>{t.howItWorks}</h2>
              <p>{t.steps}</p>
              <p>{t.alerts}</p>
              <p>
                <Link href={pagePaths.alerts()}>{t.toAlerts}</Link>
              </p>
            </section>
          </div>
        )}
      </Loaded>
    </>
  );
}

/** Only the ticks that the user has changed, so that they lie over the rule as it is now. */
interface Ticks {
  kinds: Partial<Record<ChangeKind, boolean>>;
  accounts: Record<string, boolean>;
}
const noTicks: Ticks = { kinds: {}, accounts: {} };

function RuleForm({ rule }: { rule: ApprovalRuleView }): ReactNode {
  const t = useTexts(texts);
  const { delegatedBy, tenant } = useSession();
  const client = useQueryClient();
  const [, navigate] = useLocation();
  const [ticks, setTicks, kept] = useKept<Ticks>(queryKey, noTicks);
  const isOn = rule.kinds.length > 0;
  const kinds = changeKinds.filter((kind) => ticks.kinds[kind] ?? rule.kinds.includes(kind));
  const confirm = rule.people
    .filter(({ id, standing }) => standing === "unconfirmed" && ticks.accounts[id])
    .map(({ id }) => id);
  const takesTwo = confirm.length > 0 || rule.kinds.some((kind) => !kinds.includes(kind));
  const save = useMutation({
    mutationFn: () => api("PUT /approval-rule", { body: { kinds, confirm, basedOn: rule.basedOn } }),
    onSuccess(answer) {
      kept.discard();
      if (isProposed(answer)) navigate(pagePaths.proposal(answer.proposalId));
      else client.setQueryData(queryKey, answer);
    },
    onError: () => client.invalidateQueries({ queryKey }),
  });
  const isLocked = delegatedBy !== null || save.isPending || (!isOn && !rule.hasTwoAdmins);
  return (
    <Form kept={kept} onSubmit={() => save.mutate()}>
      {!rule.hasTwoAdmins && (
        <Notice tone={isOn ? "warning" : "neutral"} title={isOn ? t.lockedIn : t.oneAdmin}>
          {isOn && <p>{t.wayOut(tenant.id)}</p>}
        </Notice>
      )}
      <fieldset className="stack tight role-choice" disabled={isLocked} onChange={save.reset}>
        <legend>{t.needsTwo}</legend>
        {changeKinds.map((kind) => (
          <Check
            key={kind}
            checked={kinds.includes(kind)}
            onChange={(isTicked) => setTicks({ ...ticks, kinds: { ...ticks.kinds, [kind]: isTicked } })}
          >
            {t.kinds[kind]} <span className="detail">{t.about[kind]}</span>
          </Check>
        ))}
      </fieldset>
      <section className="stack tight" aria-label={t.accounts}>
        <h2>{t.accounts}</h2>
        <p className="muted">{isOn ? t.accountsOn : t.accountsOff}</p>
        <ul className="rows">
          {rule.people.map(({ standing, ...account }) => (
            <AccountRow key={account.id} account={account}>
              {(isOn || standing === "unused") && (
                <span className="badge" data-tone={standing === "confirmed" ? "success" : "warning"}>
                  {t.standings[standing]}
                </span>
              )}
              {standing === "unconfirmed" && (
                <Check
                  checked={confirm.includes(account.id)}
                  disabled={isLocked}
                  onChange={(isTicked) =>
                    setTicks({ ...ticks, accounts: { ...ticks.accounts, [account.id]: isTicked } })
                  }
                >
                  {t.confirm(account.email)}
                </Check>
              )}
            </AccountRow>
          ))}
        </ul>
      </section>
      {takesTwo && <Notice tone="neutral" title={t.takesTwo} />}
      <ErrorNotice error={save.error} />
      {save.isSuccess && <Notice tone="success" title={t.saved} />}
      <div className="actions">
        <button type="submit" className="button primary" disabled={isLocked}>
          {takesTwo ? t.propose : t.save}
        </button>
      </div>
    </Form>
  );
}
