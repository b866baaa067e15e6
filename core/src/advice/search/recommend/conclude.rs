//! The result of a search, from the designs that it has tried.

use super::{Recommender, Tried};
use crate::advice::evaluate::{Design, UNFELT};
use crate::advice::review::is_sound;
use crate::advice::search::ranking::Ranking;
use crate::advice::search::ration::Ration;
use crate::advice::search::{Purpose, RankedDesign, Recommendation, Saving};
use crate::base::error::Result;
use crate::base::message::say;
use crate::speed::training::Groups;

impl Recommender {
    /// The result, which is only a draft unless the ration sufficed.
    pub(super) fn conclude(&self, ration: &Ration) -> Recommendation {
        let mut judged: Vec<&Tried> = self.tried.iter().filter(|tried| tried.mix_time.is_some()).collect();
        let is_general = judged.iter().any(|tried| tried.supply.is_buildable());
        if !is_general {
            judged = self.tried.iter().collect();
        }
        let contenders = judged
            .iter()
            .map(|tried| tried.with_mix_time(tried.mix_time.filter(|_| is_general)));
        let ranking = Ranking::new(contenders.collect(), &self.goal, self.objective);
        let shown = |indexes: &[usize]| {
            let shown = |&index: &usize| self.shown(judged[index], ranking.slowdown(index), ration);
            indexes.iter().map(shown).collect()
        };
        let sound = |index: usize| {
            let review = || self.review(judged[index]) == Ok(true);
            !is_general || ration.answer(&judged[index].is_sound, review).unwrap_or(true)
        };
        let (ranked, binding_limit, reason) = ranking.verdict(&sound);
        let winner = ranked.first().filter(|_| is_general);
        let reason = if self.ignores_calibration {
            say::without_the_calibration(reason)
        } else {
            reason
        };
        Recommendation {
            objective: self.objective,
            purpose: self.goal.purpose.unwrap_or(Purpose::General),
            savings: winner.map_or_else(Vec::new, |&winner| self.savings(judged[winner], &ranking, ration)),
            ranked: shown(&ranked),
            frontier: shown(&ranking.frontier()),
            reason: reason.to_string(),
            reason_translatable: reason,
            binding_limit,
            designs: self.tried.len() as u32,
            step_estimates: self.estimates,
        }
    }

    /// Of the cheaper designs that a dedicated fabric could have: the best, and the best that gives up each one thing.
    fn savings(&self, winner: &Tried, general: &Ranking<'_>, ration: &Ration) -> Vec<Saving> {
        let dedicated = Ranking::new(
            self.tried.iter().map(Tried::contender).collect(),
            &self.goal,
            self.objective,
        );
        let (mut savings, mut kinds) = (Vec::new(), Vec::new());
        for tried in dedicated.in_order().into_iter().map(|index| &self.tried[index]) {
            let saves = winner
                .contender()
                .cost_beyond(&tried.contender())
                .filter(|saves| *saves > 0.0);
            let kind = tried.sacrifices.kinds();
            let is_single = kind.iter().filter(|is_lost| **is_lost).count() <= 1;
            let is_new = kinds.is_empty() || (is_single && !kinds.contains(&kind));
            let Some(saves) = saves.filter(|_| is_new) else {
                continue;
            };
            let design = tried.with_mix_time(
                tried
                    .mix_time
                    .or_else(|| ration.answer(&tried.mix_time_as_saving, || self.mix_time_of(tried))?),
            );
            let (mut lost, slower) = (tried.sacrifices.phrases(), general.mix_slowdown_of(&design));
            lost.extend((slower > UNFELT).then(|| say::gives_up_speed(slower)));
            let scattered = general.scattered_slowdown_of(&design);
            lost.extend((scattered > UNFELT).then(|| say::gives_up_free_placement(scattered)));
            if lost.is_empty() || (tried.sacrifices.is_empty() && self.goal.max_slowdown.is_some()) {
                continue;
            }
            let gives_up = say::what_it_gives_up(lost);
            kinds.push(kind);
            savings.push(Saving {
                design: self.shown(tried, general.slowdown_of(&design), ration),
                saves,
                gives_up: gives_up.to_string(),
                gives_up_translatable: gives_up,
            });
        }
        savings
    }

    fn review(&self, tried: &Tried) -> Result<bool> {
        let (scenario, owner) = (self.scenario_with(tried), self.target.owner);
        let mut design = Design::before_training(&scenario)?;
        match &tried.run {
            Some((run, _)) if owner == self.target.pool => design.pools[owner].run = Some(run.clone()),
            _ => design.train(&scenario, owner)?,
        }
        Ok(is_sound(&scenario, &design, owner))
    }

    fn mix_time_of(&self, tried: &Tried) -> Option<f64> {
        let design = Design::before_training(&self.scenario_with(tried)).ok()?;
        self.general.as_ref()?.reference_jobs.time_on(&design).ok()
    }

    fn shown(&self, tried: &Tried, slowdown: f64, ration: &Ration) -> RankedDesign {
        let mut figures = tried.figures.clone();
        if let Some((run, interconnect)) = &tried.run {
            let search = || run.required_gbps_per_gpu(&mut Groups::new(interconnect));
            figures.required_gbps_per_gpu = ration.answer(&tried.required_gbps_per_gpu, search);
        }
        RankedDesign {
            name: tried.name.to_string(),
            name_translatable: tried.name.clone(),
            scenario: self.scenario_with(tried),
            figures,
            slowdown,
        }
    }
}
