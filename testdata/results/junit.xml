<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Order cancellation" tests="7" failures="1" errors="0" time="7.400">
  <testsuite name="Order cancellation" tests="7" failures="1" errors="0" time="7.400" skipped="3" timestamp="2026-03-02T09:30:00">
    <properties>
      <property name="Ticket" value="SHOP-412"></property>
      <property name="PR" value="#88"></property>
      <property name="Environment" value="staging"></property>
      <property name="Base URL" value="https://shop.example.test"></property>
      <property name="Build" value="2f9c1e7"></property>
      <property name="Started" value="2026-03-02 09:30:00 UTC"></property>
      <property name="Took" value="7.4 s"></property>
    </properties>
    <testcase name="S1 — A pending order can be cancelled" classname="B1" time="0.812">
      <system-out>[[ATTACHMENT|evidence/S1.png]]&#xA;</system-out>
    </testcase>
    <testcase name="S2 — A quantity of zero is refused" classname="B2" time="0.430">
      <system-out>[[ATTACHMENT|evidence/S2.png]]&#xA;</system-out>
    </testcase>
    <testcase name="S3 — A quantity of zero is refused by the API" classname="B2" time="0.012">
      <failure message="the request was accepted with status 201">When the customer orders 0 items&#xA;Then the order is refused&#xA;&#xA;Expected: request is refused&#xA;Observed: the request was accepted with status 201&#xA;</failure>
    </testcase>
    <testcase name="S4 — A cancelled order is refunded" classname="B3" time="0.000">
      <skipped message="blocked: Unspecified Q1"></skipped>
    </testcase>
    <testcase name="S5 — The refund shows in the ledger" classname="B4" time="0.000">
      <skipped message="skipped: depends on S4, which was blocked"></skipped>
    </testcase>
    <testcase name="S6 — Support can list cancelled orders" classname="B5" time="0.035">
      <skipped message="observed: the spec states no result"></skipped>
    </testcase>
    <testcase name="S7 — The customer gets a printed receipt" classname="B6" time="0.000"></testcase>
  </testsuite>
</testsuites>
